"""Scores that go against the guidelines, found by comparing related words."""
