"""Agreement in a table of ratings from anywhere: one row for each item, rater and score."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.tables import Row, Table
from tarazu_core.formats.values import is_missing, read_label, read_number
from tarazu_core.statistics.agreement import alphas, pair_statistics

COLUMNS = {
    "item": ("item", "item id", "word", "entry", "unit"),
    "rater": ("rater", "rater id", "annotator", "coder", "judge"),
    "score": ("score", "rating", "label", "value"),
}
LARGEST_SCORE = 1e9
MOST_SCORES = 1_001  # different ones, each of which is compared with every other


@dataclass
class Ratings:
    by_item: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    raters: set[str] = field(default_factory=set)
    missing: int = 0  # rows that give no score


def read_ratings(table: Table, chosen: dict[str, str | None]) -> Ratings:
    """`chosen` may give the name or number of each of the COLUMNS."""
    columns = [_column(table, role, chosen.get(role)) for role in COLUMNS]
    if len(set(columns)) < len(columns):
        raise TarazuError("The item, the rater and the score must be three different columns.")
    ratings = Ratings()
    for row in table.rows:
        if len(row.cells) > table.width:
            raise TarazuError(
                f"Line {row.line} has more cells than the table has columns. Put quotes "
                "around a value that holds the separator."
            )
        if row.cells != table.header:  # files joined end to end repeat their header
            _add(ratings, row, *(row.cells[column] for column in columns))
    return ratings


def agreement_of(ratings: Ratings) -> dict[str, Any]:
    """The figures for two raters are None unless there are exactly two."""
    shared = [scores for scores in ratings.by_item.values() if len(scores) > 1]
    different = len({score for scores in shared for score in scores.values()})
    if different > MOST_SCORES:
        raise TarazuError(
            f"The file has {different:,} different scores, and the limit is "
            f"{MOST_SCORES:,}. Round the scores."
        )
    pairs = []
    if len(ratings.raters) == 2:
        first, second = sorted(ratings.raters)
        pairs = [(scores[first], scores[second]) for scores in shared]
    return {
        "items": len(ratings.by_item),
        "shared_items": len(shared),
        "raters": len(ratings.raters),
        "rater_names": sorted(ratings.raters),
        "ratings": sum(map(len, ratings.by_item.values())),
        "missing": ratings.missing,
        **pair_statistics(pairs),
        **alphas(list(scores.values()) for scores in shared),
    }


def _column(table: Table, role: str, chosen: str | None) -> int:
    if chosen:
        return table.column(chosen, f"{role}-column")
    if table.header is None and table.width == len(COLUMNS):
        return list(COLUMNS).index(role)
    names = [simple_name(name) for name in table.header or ()]
    for name in COLUMNS[role]:
        if names.count(name) == 1:
            return names.index(name)
    raise TarazuError(
        f"The file needs the columns item, rater and score, and no single one is “{role}”. "
        f"It has {table.describe(*range(table.width))}. Choose one with --{role}-column."
    )


def _add(ratings: Ratings, row: Row, item: str, rater: str, cell: str) -> None:
    if is_missing(cell):
        ratings.missing += 1
        return
    if not item:
        raise TarazuError(f"Line {row.line} has a score but no item.")
    if not rater:
        raise TarazuError(f"Line {row.line} has a score but no rater.")
    score = _score(cell, row.line)
    item, person = _plain(item), _plain(rater).casefold()
    ratings.raters.add(person)
    earlier = ratings.by_item[item].setdefault(person, score)
    if earlier != score:
        raise TarazuError(
            f"Line {row.line}: {rater} gives “{item}” {score:g}, but gave it {earlier:g} "
            "earlier. Keep one of the two, or give the items different names."
        )


def _score(cell: str, line: int) -> float:
    score = read_number(cell)
    if score is None:
        score = read_label(cell)
    if score is None or abs(score) > LARGEST_SCORE:
        raise TarazuError(
            f"Line {line}: “{cell[:40]}” is not a score. Use a number such as -1, a label "
            "such as positive, or an empty cell."
        )
    return score


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
