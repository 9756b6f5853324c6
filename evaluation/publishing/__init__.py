"""Making a release with what it needs from runs, corpora and sources."""
