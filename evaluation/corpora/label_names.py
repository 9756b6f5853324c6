"""What the labels in a file mean."""

import math
from collections.abc import Collection, Mapping

from evaluation.labels import BY_NAME, NEGATIVE, NEUTRAL, POSITIVE
from lexicon_app.errors import TarazuError

_WORDS = {
    POSITIVE: "positive, pos, p, +, very positive, somewhat positive, مثبت",
    NEGATIVE: "negative, neg, n, -, very negative, somewhat negative, منفی",
    NEUTRAL: "neutral, neu, neut, o, objective, غیر جانبدار, غیرجانبدار",
}
WORDS = {word: label for label, words in _WORDS.items() for word in words.split(", ")}
