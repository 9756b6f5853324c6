"""Suggestions from what words mean: the generator, learning again, and similar words."""
