"""From a table to words and scores: which column is which, and what the scores mean."""
