"""A supervisor's decisions on single words: rulings, corrections and retirements."""
