"""The field's own formats, known by their shape. Each settles its columns and its scale."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from lexicon_app.formats.folding import Scale
from lexicon_app.formats.headings import simple_name
from lexicon_app.formats.rows import Row, Table
from lexicon_app.formats.values import read_number
from lexicon_app.formats.word_classes import read_pos

_TAGGED = re.compile(r"(.{1,200}?) ?[|/#_(<]([^|/#_(<)>]{1,12})[)>]?")


@dataclass
class Shape:
    table: Table  # a shape may add columns, but the file's own keep their numbers
    name: str = ""
    columns: dict[str, int | None] = field(default_factory=dict)
    scale: Scale | None = None
    polarity: str = ""


def recognise(table: Table) -> Shape:
    found = (recogniser(table) for recogniser in _RECOGNISERS)
    return next(filter(None, found), Shape(table))


def _column_is(table: Table, column: int, pattern: str) -> bool:
    cells = table.sample(column) if column < table.width else []
    return sum(bool(re.fullmatch(pattern, cell)) for cell in cells) > 0.8 * len(cells)


def _names(table: Table) -> list[str]:
    return [simple_name(name) for name in table.header or ()]


def _widened(table: Table, rows: list[Row], *names: str) -> Table:
    header = [*(table.header or [""] * table.width), *names]
    return replace(table, header=header, rows=rows, width=len(header))


def _sentiwordnet(table: Table) -> Shape | None:
    """`a 00001740 0.125 0 able#1 capable#3 gloss`: a row for each word of each synset."""
    if not (
        table.width == 6 and _column_is(table, 1, r"\d+") and _column_is(table, 4, r"\S+#\d+.*|#")
    ):
        return None
    rows = []
    for line, (pos, offset, positive, negative, terms, gloss, *extra) in table.rows:
        if not pos and terms + gloss == "#":  # the published file ends so
            continue
        plus, minus = read_number(positive), read_number(negative)
        score = f"{positive} − {negative}" if plus is None or minus is None else f"{plus - minus:g}"
        sense = f"{offset:0>8}-{pos.replace('s', 'a')}"
        for term in terms.split() or [""]:
            word = term.rsplit("#", 1)[0].replace("_", " ")
            cells = [pos, offset, positive, negative, word, gloss, score, sense, *extra]
            rows.append(Row(line, cells))
    columns: dict[str, int | None] = {"pos": 0, "word": 4, "gloss": 5, "score": 6, "sense": 7}
    widened = _widened(table, rows, "positive − negative", "sense")
    return Shape(widened, "SentiWordNet", columns, Scale(-1, 1))


def _tag_in_the_word(table: Table) -> Shape | None:
    """`good/JJ`, `good#a`, `good (adj)`, or SentiWS's `gut|ADJX 0.37 gute,guter`."""
    sample = table.sample(0)
    if sum(bool(read_pos(_word_and_tag(cell)[1])) for cell in sample) <= 0.6 * len(sample):
        return None
    rows = []
    for line, cells in table.rows:
        word, tag = _word_and_tag(cells[0])
        rows.append(Row(line, [word, *cells[1 : table.width], tag, *cells[table.width :]]))
    shape = Shape(_widened(table, rows, "part of speech"), columns={"word": 0, "pos": table.width})
    if _column_is(table, 0, r".+\|[A-Z]+") and _column_is(table, 1, r"[-−]?[01]([.,]\d+)?"):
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

    def score(word: str) -> str:
        return str(((word, "positive") in marked) - ((word, "negative") in marked))

    rows = [Row(line, [*cells[:3], score(cells[0]), *cells[3:]]) for line, cells in table.rows]
    return Shape(_widened(table, rows, "positive − negative"), "NRC", {"word": 0, "score": 3})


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
    _sentiwordnet, _vader, _mpqa, _labmt, _emotions, _tag_in_the_word, _list_with_a_sign,
)  # fmt: skip
