"""Adding words from a corpus or from a list of frequent words."""
