"""NumPy plumbing that WordNet and evaluation share. Never imported at start-up."""
