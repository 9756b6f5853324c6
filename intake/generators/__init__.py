"""Lexicons and suggestions that a machine makes."""
