"""What panels found: a round's report, the divided words, and a lexicon's reliability."""
