"""Uploads and results, kept in the database so that any machine can read them."""
