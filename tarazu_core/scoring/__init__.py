"""The scoring methods and their metrics, as plain functions."""
