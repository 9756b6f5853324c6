"""Which mark divides a text file into columns. Sniffers split word lists on a letter."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from tarazu_core.formats.headings import known_names
from tarazu_core.formats.values import read_label, read_number
from tarazu_core.formats.word_classes import read_pos

# In order of trust: a file with semicolons may well have a decimal comma on each line.
_MARKS = ("\t", ";", ",", "|", "؛", "،")
_WEAK_MARKS = (":", "=")  # common inside words and emoticons too
_QUOTED = re.compile(r'"[^"\t]*"')


def find_separator(lines: Sequence[str], name: str) -> str | None:
    """The separator of these sample lines, or None if they have one column or only spaces."""
    for line in lines[:3]:
        for mark in _MARKS:
            if known_names(line.replace('"', "").split(mark)) >= 2 and mark in lines[-1]:
                return mark
    bare = [_QUOTED.sub("x", line) for line in lines]
    shares = {mark: _regularity(bare, mark) for mark in _MARKS + _WEAK_MARKS}
    for mark, share in shares.items():
        if share >= max(0.9 if mark in _WEAK_MARKS else 0.6, 0.75 * max(shares.values())):
            return mark
    if name.lower().endswith(".csv") and sum("," in line for line in bare) >= 0.6 * len(bare):
        return ","
    return next((mark for mark in _MARKS if _divides_some(bare, mark)), None)


def _regularity(lines: Sequence[str], mark: str) -> float:
    """The share of lines that the mark divides alike."""
    divided = (line for line in lines if mark in (line[1:-1] if mark in _WEAK_MARKS else line))
    counts = Counter(line.count(mark) for line in divided)
    alike = counts.total() if mark == "\t" else max(counts.values(), default=0)
    return alike / len(lines)


def _divides_some(lines: Sequence[str], mark: str) -> bool:
    """Whether the lines that have the mark are rows, in a file where many have only a word."""
    rows = [[cell.strip() for cell in line.split(mark)] for line in lines if mark in line.strip()]
    if not rows:
        return False
    if mark == "\t" or (mark in lines[0] and known_names(rows[0]) >= 2):
        return True
    valued = sum(not row[0].isdigit() and any(map(_is_value, row[1:])) for row in rows)
    return valued >= 0.6 * len(rows)


def _is_value(cell: str) -> bool:
    return read_number(cell) is not None or read_label(cell) is not None or bool(read_pos(cell))


def splitter_at_spaces(lines: Sequence[str]) -> Callable[[str], list[str]] | None:
    """How to split lines such as `well done 3` or `120 good`, whose words may hold spaces too."""
    shapes = Counter(_values_around(line.split()) for line in lines)
    (before, after), count = shapes.most_common(1)[0]
    if before + after == 0 or count < 0.6 * len(lines):
        return None

    def split(line: str) -> list[str]:
        parts = line.split()
        end = len(parts) - after
        if end <= before:
            return [""] * before + [line.strip()]
        return [*parts[:before], " ".join(parts[before:end]), *parts[end:]]

    return split


def _values_around(parts: list[str]) -> tuple[int, int]:
    before = int(len(parts) > 1 and read_number(parts[0].rstrip(")۔")) is not None)
    after = 0
    while before + after + 1 < len(parts) and _is_value(parts[-1 - after]):
        after += 1
    return before, after
