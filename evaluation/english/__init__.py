"""The English paper's Table 1."""
