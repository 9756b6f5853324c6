"""The field's own formats, known by their shape. Each settles its columns and its scale."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from tarazu_core.formats.folding import Scale
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.two_columns import as_one_list, difference, find_sides
from tarazu_core.formats.rows import Row, Table
from tarazu_core.formats.values import read_number
from tarazu_core.formats.word_classes import read_pos

_DIFFERENCE = "positive minus the negative"
_TAGGED = re.compile(r"(.{1,200}?) ?[|/#_(<]([^|/#_(<)>]{1,12})[)>]?")


@dataclass
class Shape:
    table: Table  # a shape may add columns, but the file's own keep their numbers
    name: str = ""
    columns: dict[str, int | None] = field(default_factory=dict)
    scale: Scale | None = None
    polarity: str = ""
    sources: Sequence[int] = ()  # the columns that the added ones were made from


def recognise(table: Table, options: LexiconOptions) -> Shape:
    found = (recogniser(table) for recogniser in _RECOGNISERS)
    return (
        _sentiwordnet(table)
        or _two_columns(table, options)
        or next(filter(None, found), Shape(table))
    )


def _column_is(table: Table, column: int, pattern: str) -> bool:
    cells = table.sample(column) if column < table.width else []
    return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > 0.8 * len(cells)


def _names(table: Table) -> list[str]:
    return [simple_name(name) for name in table.header or ()]


def _holds_numbers(table: Table, column: int, low: float, high: float) -> bool:
    numbers = [read_number(cell) for cell in table.sample(column)] if column < table.width else []
    return sum(n is not None and low <= n <= high for n in numbers) > 0.6 * len(numbers)


def _named(table: Table, *wanted: str) -> list[int]:
    """Where these columns are, if the table has them all."""
    names = [name.replace(" ", "") for name in _names(table)]
    return [names.index(name) for name in wanted] if set(wanted) <= set(names) else []


def _with_cell(table: Table, cell_of: Callable[[list[str]], str]) -> list[Row]:
    width = table.width
    return [
        Row(line, [*cells[:width], cell_of(cells), *cells[width:]]) for line, cells in table.rows
    ]


def _widened(table: Table, rows: list[Row], *names: str) -> Table:
    header = [*(table.header or [""] * table.width), *names]
    return replace(table, header=header, rows=rows, width=len(header))


def _sentiwordnet(table: Table) -> Shape | None:
    """`a 00001740 0.125 0 able#1 capable#3 gloss`: a row for each word of each synset."""
    places = _named(table, "pos", "id", "posscore", "negscore", "synsetterms", "gloss")
    if not places and table.width >= 6 and _column_is(table, 4, r"\S+#\d+.*|#"):
        places = list(range(6))
    if not places:
        return None
    rows, width = [], table.width
    for line, cells in table.rows:
        pos, offset, positive, negative, terms, gloss = (cells[at] for at in places)
        if not pos and terms + gloss == "#":  # the published file ends so
            continue
        shared = [difference(positive, negative), f"{offset:0>8}-{pos.replace('s', 'a')}"]
        for term in terms.split() or [""]:
            word = term.rsplit("#", 1)[0].replace("_", " ")
            rows.append(Row(line, [*cells[:width], word, *shared, *cells[width:]]))
    widened = _widened(table, rows, "list of the synset's words", _DIFFERENCE, "sense")
    shape = Shape(widened, "SentiWordNet", {"pos": places[0], "gloss": places[5]}, Scale(-1, 1))
    shape.columns |= {"word": width, "score": width + 1, "sense": width + 2}
    shape.sources = places
    return shape


def _two_columns(table: Table, options: LexiconOptions) -> Shape | None:
    """Positive and negative each have a column, of words or of what the word is given."""
    if not options.word_column and (one_list := as_one_list(table)):
        return Shape(one_list, columns={"word": 0, "score": 1})
    sides = find_sides(table, options)
    if sides is None:
        return None
    name = f"balance of the {sides.kind} in {table.describe(*sides.columns)}"
    widened = _widened(table, _with_cell(table, sides.score), name)
    shape = Shape(widened, columns={"score": table.width}, sources=sides.columns)
    shape.scale = Scale(-1, 1) if sides.kind == "votes" else None
    return shape


def _tag_in_the_word(table: Table) -> Shape | None:
    """`good/JJ`, `good#a`, `good (adj)`, or SentiWS's `gut|ADJX 0.37 gute,guter`."""
    if table.columns_meaning("pos"):  # then `good/JJ` is the word, as in our own exports
        return None
    sample = table.sample(0)
    if sum(bool(read_pos(_word_and_tag(cell)[1])) for cell in sample) <= 0.6 * len(sample):
        return None
    rows = []
    for line, cells in table.rows:
        word, tag = _word_and_tag(cells[0])
        rows.append(Row(line, [word, *cells[1 : table.width], tag, *cells[table.width :]]))
    shape = Shape(_widened(table, rows, "tag on the word"), columns={"word": 0, "pos": table.width})
    if _column_is(table, 0, r".+\|[A-Z]+") and _holds_numbers(table, 1, -1, 1):
        shape.name, shape.columns["score"], shape.scale = "SentiWS", 1, Scale(-1, 1)
    return shape


def _word_and_tag(cell: str) -> tuple[str, str]:
    parts = _TAGGED.fullmatch(cell)
    return (parts[1], parts[2]) if parts and read_pos(parts[2]) is not None else (cell, "")


def _vader(table: Table) -> Shape | None:
    """`good 1.9 0.94 [2, 1, 3, …]`."""
    if table.width == 4 and _column_is(table, 3, r"\[[-\d,. ]*\]"):
        return Shape(table, "VADER", {"word": 0, "score": 1}, Scale(-4, 4))
    return None


def _mpqa(table: Table) -> Shape | None:
    """Its `type` is the strength of subjectivity, not of polarity, so it is only noted."""
    names = _names(table)
    if not {"word1", "priorpolarity"} <= set(names):
        return None
    wanted = {"word": "word1", "score": "priorpolarity", "pos": "pos1", "note": "type"}
    return Shape(
        table, "MPQA", {role: names.index(name) for role, name in wanted.items() if name in names}
    )


def _labmt(table: Table) -> Shape | None:
    for column, name in enumerate(_names(table)):
        if name in ("havg", "happs", "happiness average"):
            # Some of these files do not name their rank, which moves the name one to the left.
            is_shifted = _column_is(table, column, r"\d+") and "" in _names(table)[column:]
            score = column + 1 if is_shifted else column
            return Shape(table, "labMT", {"score": score}, Scale(1, 9))
    return None


def _emotions(table: Table) -> Shape | None:
    """NRC's `abandon fear 1`: only the rows for `positive` and `negative` are sentiment."""
    if table.width != 3 or not _column_is(table, 2, "[01]"):
        return None
    kinds = {cells[1].lower() for _, cells in table.rows}
    flags = {(cells[1].lower(), cells[2]) for _, cells in table.rows}
    if not {"positive", "negative"} <= kinds or not {("positive", "0"), ("negative", "0")} <= flags:
        return None
    if len({cells[0] for _, cells in table.rows}) > len(table.rows) / 2:
        return None
    marked = {(cells[0], cells[1].lower()) for _, cells in table.rows if cells[2] == "1"}

    def score(cells: list[str]) -> str:
        return str(((cells[0], "positive") in marked) - ((cells[0], "negative") in marked))

    widened = _widened(table, _with_cell(table, score), _DIFFERENCE)
    return Shape(widened, "NRC", {"word": 0, "score": 3}, sources=(1, 2))


def _list_with_a_sign(table: Table) -> Shape | None:
    """Hu and Liu's lists say in their opening comments which sign they hold."""
    if table.width != 1:
        return None
    opening = " ".join(" ".join(row.cells) for row in table.skipped).lower()
    signs = set(re.findall(r"\b(positive|negative) (?:opinion |sentiment )?words\b", opening))
    signs |= set(re.findall(r"lexicon: (positive|negative)\b", opening))
    has_sections = any(row.line > table.rows[0].line for row in table.skipped)
    if len(signs) != 1 or has_sections or re.search(r"tive (and|or) \w+tive words", opening):
        return None
    return Shape(table, "Hu and Liu", polarity=signs.pop())


_RECOGNISERS: tuple[Callable[[Table], Shape | None], ...] = (
    _vader, _mpqa, _labmt, _emotions, _tag_in_the_word, _list_with_a_sign,
)  # fmt: skip
