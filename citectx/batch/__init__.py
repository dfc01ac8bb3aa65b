"""Whole corpora, on processes or Ray: rows -> shards by cited paper -> output parts."""
