"""A supervisor's last word on a flag or a disagreement."""
