"""What a supervisor should know about a corpus before trusting a figure measured on it."""

from collections.abc import Sequence
from typing import Any

from evaluation.corpora.reading import Reading
from evaluation.labels import NAMES
from lexicon_app.languages import Language


def first_copies(texts: Sequence[str], language: Language) -> list[int]:
    """For each text, the position of the first that differs only in case, spacing or diacritics."""
    firsts: dict[str, int] = {}
    return [firsts.setdefault(language.key(text), at) for at, text in enumerate(texts)]


def findings(reading: Reading, firsts: Sequence[int], language: Language) -> dict[str, Any]:
    labels, lines = reading.labels, reading.lines
    repeats = [
        {"line": lines[at], "first": lines[first], "conflict": labels[at] != labels[first]}
        for at, first in enumerate(firsts)
        if first != at
    ]
    return {
        "rejected": reading.rejected,
        "duplicates": len(repeats),
        "conflicts": len({repeat["first"] for repeat in repeats if repeat["conflict"]}),
        "repeats": repeats,
        "read_as": {written: NAMES[label] for written, label in reading.meanings.items()},
        "other_script": _in_another_script(reading.texts, language),
    }


def _in_another_script(texts: Sequence[str], language: Language) -> bool:
    """Whether Roman Urdu was called Urdu, or the other way round."""
    sample = "".join(text[:200] for text in texts[:: len(texts) // 200 + 1])
    letters = [letter for letter in sample if letter.isalpha()]
    right_to_left = sum("\u0590" <= letter <= "\u08ff" for letter in letters)
    return (2 * right_to_left > len(letters)) != (language.direction == "rtl")
