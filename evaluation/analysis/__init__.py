"""Each corpus's analysis, made once and kept."""
