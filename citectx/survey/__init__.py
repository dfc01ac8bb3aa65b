"""Facets, summaries and survey drafts, in which every sentence has a source."""
