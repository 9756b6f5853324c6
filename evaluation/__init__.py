"""How good a lexicon is on labelled texts, and which words are to blame."""
