"""Rounds: drawing the blind sample, judging it, and accepting what passes."""
