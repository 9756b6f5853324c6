"""Backups: a zip file that holds one SQLite database, whichever database they were taken from."""
