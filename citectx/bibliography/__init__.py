"""BibTeX, RIS, CSL-JSON and printed reference lists -> References."""
