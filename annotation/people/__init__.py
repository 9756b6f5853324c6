"""A page for each person: how their judged work compares, and setting a rater aside."""
