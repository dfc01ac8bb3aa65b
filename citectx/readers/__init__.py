"""One module for each format: a file in, a `Paper` out."""
