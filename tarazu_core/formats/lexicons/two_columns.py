"""A lexicon whose positive and negative stand in two columns: as marks, votes or strengths."""

import re
from dataclasses import dataclass, replace

from tarazu_core.formats.headings import meaning_of, simple_name
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.rows import Row, Table
from tarazu_core.formats.values import is_missing, read_count, read_label, read_number
from tarazu_core.formats.word_classes import read_pos

_BESIDE_THE_SIGN = re.compile(r"score|\b(votes?|counts?|words?|is|n|num|sentiment|strength)\b")
_UNMARKED = ("no", "n", "false", "نہیں")
_TOTALS = ("total", "votes", "total votes", "raters", "annotators")
_YEARS = range(1900, 2100)  # Loughran and McDonald mark a word with the year it was added


@dataclass
class Sides:
    kind: str  # one of TWO_COLUMNS
    positive: int
    negative: int
    neutral: int | None = None
    total: int | None = None
    is_dash_a_mark: bool = False  # beside a column of pluses, it is not an empty cell

    @property
    def columns(self) -> list[int]:
        found = (self.positive, self.negative, self.neutral, self.total)
        return sorted(at for at in found if at is not None)

    def score(self, cells: list[str]) -> str:
        """The row's score as a cell: a label, a number, nothing, or what cannot be read."""
        positive, negative = cells[self.positive], cells[self.negative]
        neutral = "" if self.neutral is None else cells[self.neutral]
        if self.kind == "strengths":
            return difference(positive, negative)
        if self.kind == "marks":
            negative = "x" if self.is_dash_a_mark and negative in ("-", "−", "–") else negative
            marks = {"positive": positive, "negative": negative, "neutral": neutral}
            marked = [label for label, cell in marks.items() if _is_marked(cell)]
            return "both" if len(marked) > 1 else "".join(marked)
        total = "" if self.total is None else cells[self.total]
        given = (positive, negative, neutral, total)
        votes = [0 if is_missing(cell) else _amount(cell) for cell in given]
        plus, minus, neither, whole = (count or 0 for count in votes)
        if None in votes:
            return f"{positive} − {negative}"
        whole = max(whole, plus + minus + neither)
        return f"{(plus - minus) / whole:.6f}" if whole else ""


def difference(positive: str, negative: str) -> str:
    """The negative strength may be written with its sign or without."""
    plus, minus = read_number(positive or "0"), read_number(negative or "0")
    if plus is None or minus is None:
        return f"{positive} − {negative}"
    return f"{plus - abs(minus):+g}" if positive or negative else ""


def find_sides(table: Table, options: LexiconOptions) -> Sides | None:
    signs = [_sign_named(name) for name in table.header or ()]
    named = {sign: at for at, sign in enumerate(signs) if signs.count(sign) == 1}
    for sign, side in ((1, "positive"), (-1, "negative")):
        names = enumerate(map(simple_name, table.header or ()))
        spelt_out = [at for at, name in names if signs[at] == sign and side[:-1] in name]
        if len(spelt_out) == 1:  # beside `pos` for the part of speech, or an older `Pstv`
            named[sign] = spelt_out[0]
        if wanted := getattr(options, f"{side}_column"):
            named[sign] = table.column(wanted, f"{side}-column")
    is_chosen = bool(options.positive_column or options.negative_column or options.two_columns)
    if 1 not in named or -1 not in named or named[1] == named[-1]:
        if is_chosen:
            missing = "negative-column" if 1 in named else "positive-column"
            raise Unsettled("Choose both a positive column and a negative one.", missing)
        return None
    scores = [at for at in table.columns_meaning("score") if signs[at] is None]
    is_word_class = any(
        read_pos(cell) for cell in table.sample(named[1]) if len(cell) > 1
    )  # `pos` has that meaning too
    if not is_chosen and (options.score_column or scores or is_word_class):
        return None
    totals = [at for at, name in enumerate(table.header or ()) if simple_name(name) in _TOTALS]
    sides = Sides("", named[1], named[-1], named.get(0), totals[0] if totals else None)
    sides.kind = options.two_columns or _kind(table, sides, options)
    sides.is_dash_a_mark = set(table.sample(sides.positive)) == {"+"}
    return sides if sides.kind == "votes" else replace(sides, total=None)


def as_one_list(table: Table) -> Table | None:
    """A list of positive words beside a list of negative ones, as words with their labels."""
    signs = [_sign_named(name) for name in table.header or ()]
    if not {1, -1} <= set(signs) or None in signs:
        return None
    if not all(read_number(cell) is None for cell in table.sample(signs.index(1))[:5]):
        return None
    labels = [("neutral", "positive", "negative")[sign or 0] for sign in signs]
    rows = [
        Row(line, [word, label, *cells[table.width :]])
        for line, cells in table.rows
        for word, label in zip(cells, labels, strict=False)
        if word
    ]
    return replace(table, header=["each column's words", "that column's name"], rows=rows, width=2)


def _sign_named(name: str) -> int | None:
    """+1 for `Positiv`, `PosScore` or `positive votes`. Single letters name too many things."""
    bare = _BESIDE_THE_SIGN.sub("", simple_name(name)).strip()
    sign = read_label(bare) if len(bare) > 1 else None
    return sign if sign in (-1, 0, 1) else None


def _amount(cell: str) -> float | None:
    count = read_count(cell)
    return read_number(cell) if count is None else count


def _is_marked(cell: str) -> bool:
    number = read_number(cell)
    if number is not None:
        return number > 0 or number == -1  # a negative year says when the mark was taken away
    return not is_missing(cell) and cell.lower() not in _UNMARKED


def _kind(table: Table, sides: Sides, options: LexiconOptions) -> str:
    both = (sides.positive, sides.negative)
    cells = {cells[at] for _, cells in table.rows for at in both}
    numbers = {number for cell in cells if (number := _amount(cell)) is not None}
    words = {cell for cell in cells if _amount(cell) is None and not is_missing(cell)}
    sizes = {abs(number) for number in numbers} - {0}
    names = " ".join(simple_name(table.header[at]) for at in both) if table.header else ""
    if len(words) > len(sizes) or (sizes and all(size in _YEARS for size in sizes)):
        if len({word.lower() for word in words}) <= 6:
            return "marks"
    elif max(sizes, default=0) <= 1 or options.scale:
        return "strengths"
    elif min(numbers) >= 0 and (
        len(sides.columns) > 2
        or "vote" in names
        or any(meaning_of(name) == "frequency" for name in names.split())
        or max(sizes) > 10  # past any scale of strengths
    ):
        return "votes"
    raise Unsettled(
        f"What do {table.describe(*both)} hold? Say whether they are marks, votes or strengths.",
        "two-columns",
    )
