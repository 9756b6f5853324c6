"""The tables for a paper: several lexicons on several corpora."""
