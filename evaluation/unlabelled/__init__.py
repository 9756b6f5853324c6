"""Scoring a sentence, or a file of texts that have no labels."""
