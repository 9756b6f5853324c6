"""The release format: its stored rows, and the files that people download and load."""
