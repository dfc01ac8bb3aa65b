"""A folder of papers, and which file a reference means."""
