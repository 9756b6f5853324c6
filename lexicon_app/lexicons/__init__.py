"""Lexicons and their entries."""
