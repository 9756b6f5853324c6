"""What a supervisor should know about a corpus before trusting a figure measured on it."""

from collections.abc import Sequence
from typing import Any

from tarazu_core.formats.corpora.reading import CorpusReading
from tarazu_core.labels import NAMES
from tarazu_core.languages import Language
from tarazu_core.text.words import is_right_to_left, wording


def first_copies(texts: Sequence[str], language: Language) -> list[int]:
    """For each text, the position of the first with the same wording."""
    firsts: dict[str, int] = {}
    return [firsts.setdefault(wording(text, language), at) for at, text in enumerate(texts)]


def findings(reading: CorpusReading, firsts: Sequence[int], language: Language) -> dict[str, Any]:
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
        "columns": reading.columns,
        "read_as": {written: NAMES[label] for written, label in reading.meanings.items()},
        "other_script": is_right_to_left(reading.texts) != (language.direction == "rtl"),
    }
