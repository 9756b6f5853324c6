"""Runs: one lexicon on one corpus by one method, kept as it came out."""
