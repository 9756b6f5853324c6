"""Texts as tokens, made once so that any number of lexicons can be tried on them."""
