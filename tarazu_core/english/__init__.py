"""English: WordNet, the tagger, and the algorithms of Heerschop, Hogenboom and Frasincar (2011)."""

# Runs of the first edition took the shortest lemma, and counted a sense's relatives in its gloss.
# They put this after their way of choosing senses, so that their texts are explained as scored.
FIRST_EDITION = ", first edition"
