"""Ranking the passages of a paper for a citation."""
