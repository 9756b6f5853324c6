"""Lexicons and tags as files that other tools read."""
