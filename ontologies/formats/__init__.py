"""One reader for each format: a path in, concepts out."""
