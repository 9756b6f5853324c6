"""Rows from text files with a notation of their own: MPQA's, fastText's and LIWC's."""

import re
from collections.abc import Iterator

from tarazu_core.errors import TarazuError
from tarazu_core.formats.json_tables import JsonObject, grid_of
from tarazu_core.formats.rows import Grid, Row

_OPENS_PAIRS = re.compile(r"(?:\s*[#;].*\n)*+\s*(?:\w+=\S+ +){2,}\w+=\S")
_PAIR = re.compile(r"(?<!\S)(\w+)=(\S*)")
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S+)")
_CATEGORIES = re.compile(r"\s*%[ \t]*\n((?:[ \t]*(?:\d+[ \t].*)?\n)++)%[ \t]*\n")
_EMOTION = re.compile(r"(?:emo_?|tone_?)?(pos|neg)(?:emo|feel|[ia]tive?)?\b", re.IGNORECASE)


def read_notation(text: str) -> Grid | None:
    """None if the text is in none of these notations."""
    start = text[:20_000]
    if _OPENS_PAIRS.match(start):
        return _pairs(text)
    if categories := _CATEGORIES.match(start):
        return _categories(text, categories)
    if _FASTTEXT_LABEL.search(start):
        return _fasttext(text)
    return None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip())


def _pairs(text: str) -> Grid:
    """MPQA's `word1=good pos1=adj priorpolarity=positive`."""
    lines = list(_lines(text))
    pairs = ((at, JsonObject(_PAIR.findall(line))) for at, line in lines if line[0] not in "#;")
    grid = grid_of(pairs)
    grid.skipped += [Row(at, [line]) for at, line in lines if line[0] in "#;"]
    return grid


def _fasttext(text: str) -> Grid:
    """`__label__positive a fine day`, as doccano exports it too."""
    rows = []
    for at, line in _lines(text):
        labels = "#".join(label.rstrip(",") for label in _FASTTEXT_LABEL.findall(line))
        rows.append(Row(at, [_FASTTEXT_LABEL.sub("", line).strip().removeprefix(", "), labels]))
    return Grid(rows, header=["text", "label"])


def _categories(text: str, categories: re.Match[str]) -> Grid:
    """LIWC numbers its categories between two `%` lines, and gives each word their numbers."""
    signs = {}
    for _, line in _lines(categories[1]):
        number, *name = line.split()
        if name and (emotion := _EMOTION.match(name[0])):
            signs[number.lstrip("0")] = "positive" if emotion[1].lower() == "pos" else "negative"
    if not signs:
        raise TarazuError(
            "The numbers in this dictionary are categories, and none is named as a sentiment. "
            "Name the positive one posemo, and the negative one negemo."
        )
    rows, last_of_list = [], categories[0].count("\n")
    for at, line in _lines(text):
        if at > last_of_list:
            word, *numbers = re.split(r"\t| (?=\d+\b)", line.strip())
            found = {signs.get(number.strip().lstrip("0"), "") for number in numbers} - {""}
            rows.append(Row(at, [word.strip(), "both" if len(found) > 1 else "".join(found)]))
    return Grid(rows, header=["word", "sentiment of its categories"])
