"""The overviews: what waits for me, how far a lexicon has come, and how well its people agree."""
