"""Undoing an import. It lives here because the import's words may already be in batches."""
