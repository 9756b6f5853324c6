"""Sets of entries, and who works on them."""
