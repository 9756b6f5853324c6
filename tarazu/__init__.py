"""Wiring only: settings, root URLs, the command line, the server, the demo and backups."""
