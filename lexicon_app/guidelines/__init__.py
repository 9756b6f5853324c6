"""The rules that linguists tag by, and their versions."""
