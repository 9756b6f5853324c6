"""Agreement in a table of ratings from anywhere.

It has a row for each rating, or a row for each item with the raters side by side.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import meaning_of, simple_name
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.rows import Row, Table
from tarazu_core.formats.tables import TableOptions, is_numbering, read_table
from tarazu_core.formats.values import is_missing, is_score, read_label, read_number
from tarazu_core.statistics.agreement import alphas, pair_statistics
from tarazu_core.statistics.reliability import split_half

COLUMNS = {
    "item": ("item", "item id", "word", "entry", "unit", "term", "id", "text"),
    "rater": (
        "rater",
        "rater id",
        "annotator",
        "annotator id",
        "coder",
        "judge",
        "worker",
        "worker id",
    ),
    "score": ("score", "rating", "label", "value", "sentiment"),
}
LARGEST_SCORE = 1e9
MOST_SCORES = 1_001  # different ones, each of which is compared with every other
_SUMMARIES = {"mean", "average", "avg", "median", "majority", "gold", "final", "total", "sum"}
_SUMMARIES |= {"agreement", "difference", "diff", "min", "max", "length", "year", "batch", "round"}
_NUMBERED = re.compile(r"(\D*)(\d+)(\D*)")


@dataclass(frozen=True, kw_only=True)
class RatingOptions(TableOptions):
    item_column: str = ""
    rater_column: str = ""
    score_column: str = ""
    raters: str = ""  # the columns of raters who stand side by side, divided by commas

    @property
    def rater_columns(self) -> list[str]:
        return [name.strip() for name in self.raters.split(",") if name.strip()]

    @property
    def column_names(self) -> list[str]:
        return super().column_names + [name for name in self.rater_columns if not name.isdigit()]


@dataclass
class Ratings:
    by_item: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    raters: set[str] = field(default_factory=set)
    missing: int = 0  # rows or cells that give no score
    columns: dict[str, str] = field(default_factory=dict)  # those that were read, in words


def read_ratings(data: bytes, name: str, options: RatingOptions) -> Ratings:
    table = read_table(data, name, options)
    for row in table.rows:
        if len(row.cells) > table.width:
            raise TarazuError(
                f"Line {row.line} has more cells than the table has columns. Put quotes "
                "around a value that holds the separator."
            )
    # Files joined end to end repeat their header.
    table.rows = [row for row in table.rows if row.cells != table.header]
    if {"item", "rater", "state", "time"} <= set(table.header or ()):
        table.rows = _current_tags(table)
    is_long = options.rater_column or options.score_column or _named(table, "rater") is not None
    side_by_side = None if is_long and not options.raters else _side_by_side(table, options)
    return side_by_side or _one_a_row(table, options)


def _current_tags(table: Table) -> list[Row]:
    """Tarazu's export lists every answer, oldest first. Each person's last current one counts."""
    item, rater, state = (table.column(name) for name in ("item", "rater", "state"))
    current = (row for row in table.rows if row.cells[state] == "current")
    return list({(row.cells[item], row.cells[rater]): row for row in current}.values())


def _one_a_row(table: Table, options: RatingOptions) -> Ratings:
    columns = {role: _column(table, role, getattr(options, f"{role}_column")) for role in COLUMNS}
    if len(set(columns.values())) < len(columns):
        raise TarazuError("The item, the rater and the score must be three different columns.")
    ratings = Ratings(columns={role: table.describe(at) for role, at in columns.items()})
    for row in table.rows:
        _add(ratings, row, *(row.cells[at] for at in columns.values()))
    return ratings


def _side_by_side(table: Table, options: RatingOptions) -> Ratings | None:
    """Each row is an item. None if the table is not of that kind."""
    if options.item_column:
        item: int | None = table.column(options.item_column, "item-column")
    elif (item := _named(table, "item")) is None:
        item = next((at for at in range(table.width) if not _holds_scores(table, at)), None)
    pairs = dict(_numbered_pairs(table))
    if options.raters:
        scores = [table.column(name, "raters") for name in options.rater_columns]
    else:
        scores = list(pairs) or [at for at in _rater_columns(table) if at != item]
        items = {cells[item or 0] for _, cells in table.rows}
        repeats = (item is not None or not table.header) and len(items) < 0.7 * len(table.rows)
        if not pairs and (len(scores) < 2 or repeats):
            return None
    ratings = Ratings(columns={"item": "each row" if item is None else table.describe(item)})
    if pairs:
        ratings.columns["rater"] = table.describe(*pairs.values())
    ratings.columns["score"] = table.describe(*scores)
    names = table.header or [""] * table.width
    raters = {at: names[at] if names.count(names[at]) == 1 else f"column {at + 1}" for at in scores}
    rows = (
        table.rows[:-1]
        if item is not None and _ends_in_summary(table, item, scores)
        else table.rows
    )
    for number, row in enumerate(rows, 1):
        label = f"{'' if item is None else row.cells[item][:40]} (row {number})"
        for at in scores:
            rater = row.cells[pairs[at]] if at in pairs else raters[at] or f"column {at + 1}"
            _add(ratings, row, label, rater, row.cells[at])
    return ratings


def _ends_in_summary(table: Table, item: int, scores: list[int]) -> bool:
    """A last row named `Total` or `Mean` that holds each column's sum or mean is no item."""
    *rows, last = table.rows
    if simple_name(last.cells[item]) not in _SUMMARIES:
        return False
    for at in scores:
        values = [n for _, cells in rows if (n := read_number(cells[at])) is not None] or [0.0]
        given = read_number(last.cells[at]) or 0
        if min(abs(given - sum(values)), abs(given - sum(values) / len(values))) > 0.05:
            return False
    return True


def _numbered_pairs(table: Table) -> Iterator[tuple[int, int]]:
    """The columns of `score_1` and `rater_1`, of `score_2` and `rater_2`, and so on."""
    by_number = defaultdict(list)
    for at, name in enumerate(table.header or ()):
        if parts := _NUMBERED.fullmatch(simple_name(name)):
            by_number[parts[2]].append((at, " ".join(f"{parts[1]} {parts[3]}".split())))
    for columns in by_number.values():
        raters = [at for at, name in columns if name in (*COLUMNS["rater"], "name", "user")]
        others = [(at, name) for at, name in columns if at not in raters]
        scores = [at for at, name in others if meaning_of(name) == "score"] or [
            at for at, name in others if meaning_of(name) != "spread" and _holds_scores(table, at)
        ]
        if len(raters) == len(scores) == 1:
            yield scores[0], raters[0]


def _rater_columns(table: Table) -> list[int]:
    """The columns of scores, but for those that count, number or sum up the rows."""
    found = []
    for at, name in enumerate(table.header or [""] * table.width):
        is_other = meaning_of(name) in ("id", "frequency", "spread", "pos", "sense")
        is_other |= bool(_SUMMARIES.intersection(simple_name(name).split()))
        cells = table.sample(at, len(table.rows) + 1)
        numbers_rows = (len(cells) > 10 or (at == 0 and not name)) and is_numbering(cells)
        if _holds_scores(table, at) and not is_other and not numbers_rows:
            found.append(at)
    # Beside `rater 1` and `rater 2`, or `AK` and `BS`, a plain `score` is their result.
    return [at for at in found if at != _named(table, "score")]


def _holds_scores(table: Table, column: int) -> bool:
    cells = [cell for cell in table.sample(column) if not is_missing(cell)]
    return sum(map(is_score, cells)) > len(cells) / 2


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
        "split_half": split_half(list(scores.values()) for scores in shared),
        "columns": ratings.columns,
    }


def _named(table: Table, role: str) -> int | None:
    names = [simple_name(name) for name in table.header or ()]
    return next((names.index(name) for name in COLUMNS[role] if names.count(name) == 1), None)


def _column(table: Table, role: str, chosen: str) -> int:
    if chosen:
        return table.column(chosen, f"{role}-column")
    if table.header is None and table.width == len(COLUMNS):
        return list(COLUMNS).index(role)
    if (at := _named(table, role)) is not None:
        return at
    raise Unsettled(
        "The file needs the columns item, rater and score, or a column for each rater. No single "
        f"one is “{role}” among {table.describe(*range(table.width))}.",
        f"{role}-column",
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
