"""The three classes of text. A label is stored as its sign."""

NEGATIVE, NEUTRAL, POSITIVE = -1, 0, 1
NAMES = {NEGATIVE: "negative", NEUTRAL: "neutral", POSITIVE: "positive"}
BY_NAME = {name: label for label, name in NAMES.items()}
