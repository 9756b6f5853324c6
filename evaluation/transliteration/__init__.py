"""Showing and correcting a corpus's transliteration."""
