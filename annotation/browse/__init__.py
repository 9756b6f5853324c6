"""Finding entries, and the history of each."""
