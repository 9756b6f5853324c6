"""Suggestions from what words mean: a multilingual encoder's vectors, and a regression on them."""
