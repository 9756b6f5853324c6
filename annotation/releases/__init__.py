"""Named, unchangeable copies of a lexicon's accepted entries."""
