"""How far raters agree, and what a sample can tell."""
