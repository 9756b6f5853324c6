"""Labelled texts: reading, storing and sampling them."""
