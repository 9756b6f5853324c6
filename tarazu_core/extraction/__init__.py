"""Word lists from corpora, and from the frequencies that wordfreq ships."""
