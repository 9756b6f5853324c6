"""What templates need to know about tags."""
