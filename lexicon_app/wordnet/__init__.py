"""English resources, the kept WordNet index, and the lexicons that are generated from it."""
