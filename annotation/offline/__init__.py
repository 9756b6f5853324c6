"""Tagging a batch in a spreadsheet, away from the server."""
