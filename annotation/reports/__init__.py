"""The agreement report of a round."""
