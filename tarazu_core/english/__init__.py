"""English: WordNet, the tagger, and the algorithms of Heerschop, Hogenboom and Frasincar (2011)."""
