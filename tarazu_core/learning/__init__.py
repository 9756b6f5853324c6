"""Learning word scores from labelled texts."""
