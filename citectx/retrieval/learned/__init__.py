"""`auto`: a linear ranker over how well a sentence matches the citation and how citable it is."""
