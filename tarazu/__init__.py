"""Wiring only: settings, root URLs, the command line, the server, the demo and backups."""

import gc

# Imports and analyses make millions of objects, which the collector would walk over and over.
gc.set_threshold(100_000)
