"""The statistics of agreement between raters."""
