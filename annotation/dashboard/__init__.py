"""How far a lexicon has come, and how well its people agree."""
