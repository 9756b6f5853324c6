"""The kinds of file that entries can be written as."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from tarazu_core.formats.writing import Rows, csv_chunks, in_chunks, jsonl_chunks, xlsx_chunks


class Format(NamedTuple):
    ending: str
    write: Callable[[Sequence[str], Rows], Iterator[bytes]]


def _word_scores(header: Sequence[str], rows: Rows) -> Iterator[tuple[str, float]]:
    """One score for each lower-case word: of its most frequent entry, else the mean of them."""
    word, score, frequency = (header.index(name) for name in ("word", "score", "frequency"))
    entries = defaultdict(list)
    for row in rows:
        if row[score] is not None:
            entries[row[word].lower()].append((row[frequency] or 0, row[score]))
    for spelling, scored in entries.items():
        most = max(scored)[0]
        yield spelling, fmean([value for count, value in scored if count == most])


def _afinn(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """AFINN's scores are whole numbers, so a mean of a half goes away from zero."""
    return in_chunks(
        f"{word}\t{int(score + math.copysign(0.5, score))}\n"
        for word, score in _word_scores(header, rows)
    )


def _vader(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """VADER's scale is −4..+4. NLTK fails on a line end after the last line.

    The last two columns, the spread and the list of ratings, are empty but mark the format.
    """
    lines = (
        f"{word}\t{round(2 * score, 2)}\t0.0\t[]" for word, score in _word_scores(header, rows)
    )
    return in_chunks("\n" + line if number else line for number, line in enumerate(lines))


TABLES = {
    "csv": Format(".csv", csv_chunks),
    "xlsx": Format(".xlsx", xlsx_chunks),
    "jsonl": Format(".jsonl", jsonl_chunks),
}
FORMATS = TABLES | {"afinn": Format("-afinn.txt", _afinn), "vader": Format("-vader.txt", _vader)}
