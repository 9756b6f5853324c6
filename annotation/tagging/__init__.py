"""Linguists' and experts' answers, and the screen where they give them."""
