"""Suggestions learned from labelled texts, and how well they do on texts they have not seen."""
