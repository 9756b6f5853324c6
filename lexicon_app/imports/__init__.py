"""The records of imports and of the suggestions that they brought."""
