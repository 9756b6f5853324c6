"""Where every accepted score and spelling came from."""
