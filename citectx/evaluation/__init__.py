"""Labelled data sets, measures and paired comparison."""
