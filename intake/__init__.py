"""How words and suggestions get into a lexicon, and how they are taken out again."""
