"""Verdicts on a manuscript's citations."""
