"""The first pages: what waits for me, and which lexicons there are."""
