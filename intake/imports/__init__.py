"""Bringing words and suggestions in, all or nothing."""
