"""A small, model-labelled lab to look around in."""
