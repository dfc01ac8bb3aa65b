"""One script for each weight file that ships."""
