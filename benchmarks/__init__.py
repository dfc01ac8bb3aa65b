"""One command for each table in the docs, and the scripts that rebuild the shipped weights."""
