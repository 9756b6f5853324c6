"""Accepted scores that a corpus, another lexicon or their own suggestion contradicts."""
