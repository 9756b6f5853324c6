"""A file of texts, read row by row as it stands and written back with more columns."""
