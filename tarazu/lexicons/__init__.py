"""Copying, archiving and deleting a whole lexicon, which concerns every package."""
