"""Every row of a file of texts, with nothing trimmed or left out.

A file is read once to check it and again to use it, and a text file is never held whole.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, NamedTuple

from tarazu_core.errors import TarazuError
from tarazu_core.formats import json_tables, workbooks
from tarazu_core.formats.corpora.columns import TEXT_NAMES, has_label_for_heading, text_column
from tarazu_core.formats.corpora.reading import LONGEST_TEXT, CorpusOptions
from tarazu_core.formats.decoding import OpenFile, encoding_of, text_lines
from tarazu_core.formats.delimited import MARKS
from tarazu_core.formats.headings import meaning_of, row_naming
from tarazu_core.formats.json_cursor import JsonCursor
from tarazu_core.formats.refusals import LONGEST_ROW, Unsettled, check_extent, check_size
from tarazu_core.formats.roundtrip.long_sheets import Sheet
from tarazu_core.formats.rows import Row, Table
from tarazu_core.formats.tables import EMPTY, check_is_no_document, header_row, read_table
from tarazu_core.formats.values import is_score

ONE_COLUMN = "\0"  # as a separator
_SAMPLE = 300
_DECODER = json.JSONDecoder()

Rows = Callable[[], Iterator[tuple[int, list[Any]]]]  # from the start, each with its line


class Record(NamedTuple):
    text: str
    cells: list[Any]
    written: str = ""  # in JSON, the file's own text from the previous record to this one's end


@dataclass
class TextFile:
    format: str  # the one to give it back in
    header: list[Any]
    column: str  # of the texts, in words
    size: int  # how many records
    records: Callable[[], Iterator[Record]]
    above: list[list[Any]] = field(default_factory=list)  # titles above the header
    separator: str = ""
    is_quoted: bool = True  # false for a TSV file whose quotation marks are part of its texts
    sheet: str = ""
    ending: str | None = None  # in JSON, what follows the last record


def open_texts(open_file: OpenFile, name: str, choices: CorpusOptions) -> TextFile:
    """A fault or a question comes now, before any text is scored."""
    with open_file() as file:
        if workbooks.is_workbook(start := file.read(100)):
            check_size(file.seek(0, 2))
            file.seek(0)
            sheet = Sheet(file, choices.sheet)
            found = _table(sheet.rows, choices)
            is_ods = b"opendocument" in start or name.lower().endswith(".ods")
            found.format, found.sheet = "ods" if is_ods else "xlsx", sheet.name
            return found
    lines = partial(text_lines, open_file, choices.encoding or encoding_of(open_file))
    opening = "".join(islice(lines(), 5))
    suffix = PurePath(name).suffix.lower()
    if suffix == ".txt" and not (choices.text_column or choices.separator):
        plain = partial(_unquoted_rows, lines, ONE_COLUMN)
        return _table(plain, CorpusOptions(header=choices.header or "no"))
    check_is_no_document(opening)
    if not json_tables.is_json(opening, name):
        return _delimited(lines, suffix, choices)
    if in_json := _json(lines, json_tables.is_json_lines(opening, name), choices):
        return in_json
    with open_file() as file:  # JSON by columns or by keys, which comes back as records
        check_size(file.seek(0, 2))
        file.seek(0)
        table = read_table(file.read(), name, choices)
    rows = [Row(0, table.header or [""] * table.width), *table.rows]
    found = _table(rows.__iter__, CorpusOptions(text_column=choices.text_column, header="yes"))
    found.format = "json"
    return found


def _delimited(
    lines: Callable[..., Iterator[str]], suffix: str, choices: CorpusOptions
) -> TextFile:
    mark = choices.mark or _separator(list(islice(lines(10_000), 10 * _SAMPLE)), suffix, choices)
    try:
        found = _table(partial(_quoted_rows, lines, mark), choices, may_widen=mark == "\t")
    except _StrayQuote:
        if mark not in ("\t", ONE_COLUMN):
            raise
        found = _table(partial(_unquoted_rows, lines, mark), choices)
        found.is_quoted = mark != "\t"
    found.format = "tsv" if mark == "\t" or suffix == ".tsv" else "csv"
    found.separator = "" if mark == ONE_COLUMN else mark
    return found


def _separator(lines: list[str], suffix: str, choices: CorpusOptions) -> str:
    """The mark that divides the most rows alike.

    A word list's rules would not do: in texts, commas and semicolons are also punctuation.
    """
    first = next((line.strip() for line in lines if line.strip()), "")
    first = "" if first.count('"') % 2 else first.strip('"')  # or else a long text begins there
    if not any(mark in first for mark in MARKS) and (
        meaning_of(first) == "text" or first.lower() in TEXT_NAMES or first in choices.column_names
    ):
        return ONE_COLUMN
    merits = {}
    for mark in ("\t",) if suffix == ".tsv" else ("\t", ",", ";", "|"):
        records = islice(csv.reader(lines, delimiter=mark), _SAMPLE)
        rows = [row for row in records if "".join(row).strip()]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        is_named = any(len(row) > 1 and all(map(_could_be_a_name, row)) for row in rows[:1])
        if widths and (is_named or widths.total() >= 0.6 * len(rows)):
            width, alike = widths.most_common(1)[0]
            merits[mark] = (len(rows[0]) > 1, alike, width)
    return max(merits, key=merits.__getitem__, default=ONE_COLUMN)


def _could_be_a_name(cell: str) -> bool:
    return bool(re.fullmatch(r"[\w.#-]{0,40}", cell) or meaning_of(cell))


class _StrayQuote(TarazuError):
    pass


def _whole_lines(lines: Callable[..., Iterator[str]]) -> Iterator[str]:
    for number, line in enumerate(lines(LONGEST_ROW), 1):
        if len(line) >= LONGEST_ROW:
            raise TarazuError(f"Line {number} is longer than {LONGEST_ROW:,} characters.")
        yield line


def _unquoted_rows(
    lines: Callable[..., Iterator[str]], mark: str
) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(_whole_lines(lines), 1):
        text = line.rstrip("\r\n")
        yield number, [text] if mark == ONE_COLUMN else text.split(mark)


def _quoted_rows(lines: Callable[..., Iterator[str]], mark: str) -> Iterator[tuple[int, list[str]]]:
    line, size, width = 1, 0, 0

    def until_too_long() -> Iterator[str]:
        nonlocal size
        for text in _whole_lines(lines):
            if (size := size + len(text)) > LONGEST_ROW:
                raise csv.Error
            yield text

    reader = csv.reader(until_too_long(), delimiter=mark, strict=True)
    try:
        for cells in reader:
            width = width or len(cells)
            if mark == "\t" and reader.line_num > line and width > 1:
                parts = [part.split("\t") for part in "\t".join(cells).split("\n")]
                if all(len(part) == width and sum(map(bool, part)) > 1 for part in parts):
                    raise csv.Error  # two stray quotation marks made one cell of whole rows
            yield line, cells
            line, size = reader.line_num + 1, 0
    except csv.Error:
        raise _StrayQuote(
            f"Line {line} has a cell that opens with a quotation mark and does not end with one. "
            "Put the whole cell in quotation marks, and double those inside it."
        ) from None


def _table(rows: Rows, choices: CorpusOptions, *, may_widen: bool = True) -> TextFile:
    trimmed = (
        Row(line, [workbooks.cell_text(cell)[:1000].strip() for cell in cells])
        for line, cells in rows()
    )
    start = list(islice((row for row in trimmed if any(row.cells)), _SAMPLE))
    if not start:
        raise TarazuError(EMPTY)
    at = _header_row(start, choices)
    header_line = -1 if at is None else start[at].line
    usual = Counter(len(row.cells) for row in start).most_common(1)[0][0]
    width = most = usual if at is None else len(start[at].cells)
    above, header, size = [], [], 0
    for line, cells in rows():
        if line < header_line:
            above.append(cells)
        elif line == header_line:
            header = cells
        else:
            size += 1
            if len(cells) > most and not may_widen and any(cells[most:]):
                raise TarazuError(
                    f"Line {line} has more cells than the others. Put its text in quotation marks."
                )
            width = max(width, len(cells))
    check_extent(columns=width // 20)  # a spreadsheet's empty columns are given back too

    def padded(cells: list[Any]) -> list[Any]:
        return cells + [""] * (width - len(cells))

    below = [Row(line, padded(cells)) for line, cells in start if line > header_line]
    table = Table(None if at is None else padded(start[at].cells), below, width)
    column = (
        0 if width == 1 and not choices.text_column else text_column(table, choices.text_column)
    )
    if at is None:
        header = ["text" if place == column else f"column {place + 1}" for place in range(width)]

    def records() -> Iterator[Record]:
        for line, cells in rows():
            if line > header_line:
                cells = padded(cells)
                yield Record(_checked(workbooks.cell_text(cells[column]), line), cells)

    described = "the only column" if width == 1 and at is None else table.describe(column)
    return TextFile("csv", padded(header), described, size, records, above)


def _header_row(rows: list[Row], choices: CorpusOptions) -> int | None:
    """A first row that could as well be a text as the names of the columns is asked about."""
    at = header_row(rows, choices)
    if choices.header or row_naming(rows, choices.column_names) is not None:
        return at
    first = [cell for cell in rows[at or 0].cells if cell]
    if max(sum(map(bool, row.cells)) for row in rows) == 1:
        is_name = all(map(meaning_of, first[0].split())) or first[0].lower() in TEXT_NAMES
        return (at or 0) if is_name else None
    if at is not None:
        width = len(rows[at].cells)
        table = Table(rows[at].cells, [r for r in rows[at + 1 :] if len(r.cells) >= width], width)
        return None if any(has_label_for_heading(table, n) for n in range(width)) else at
    if len(first) == 1 or any(map(is_score, first)):
        return None
    for place, name in enumerate(rows[0].cells):
        below = [cell for _, cells in rows[1:] for cell in cells[place : place + 1] if cell]
        if name and below and all(re.search(r"\d", cell) for cell in below):
            return None if re.search(r"\d", name) else 0  # it stands above dates or ids
    if all(map(_could_be_a_name, first)) and any(" " in "".join(row.cells) for row in rows[1:]):
        return 0
    raise Unsettled(
        f"Does the first row (“{', '.join(first)[:60]}”) name the columns? Say yes or no, or name "
        "the column of texts.",
        "header",
    )


def _checked(text: str, line: int) -> str:
    if len(text) > LONGEST_TEXT:
        raise TarazuError(f"The text on line {line} is longer than {LONGEST_TEXT:,} characters.")
    return text


def _json(
    lines: Callable[..., Iterator[str]], is_lines: bool, choices: CorpusOptions
) -> TextFile | None:
    """None if the file has no list of records."""
    names: dict[str, None] = {}
    start: list[dict[str, str]] = []
    size, cursor = 0, JsonCursor(lines(), _DECODER)
    for _ in _places(cursor, is_lines):
        value, size = cursor.value(), size + 1
        cursor.passed()
        names.update(dict.fromkeys(_fields(value)))
        check_extent(columns=len(names))
        if len(start) < _SAMPLE and value:
            start.append(dict(_flat(value)))
    if not start:
        return None
    paths = list(dict.fromkeys(chain.from_iterable(start)))
    rows = [Row(0, [row.get(path, "")[:1000] for path in paths]) for row in start]
    table = Table(paths, rows, len(paths))
    column = text_column(table, choices.text_column)

    def records() -> Iterator[Record]:
        cursor = JsonCursor(lines(), _DECODER)
        for _ in _places(cursor, is_lines):
            line, before, value = cursor.line, cursor.passed(), cursor.value()
            text = next((cell for path, cell in _flat(value) if path == paths[column]), "")
            written, fields = cursor.passed(), _fields(value)
            if not isinstance(value, dict | list):
                written = f'{{"text": {written}}}'
            yield Record(_checked(text, line), list(map(fields.get, names)), before + written)

    found = TextFile("jsonl" if is_lines else "json", list(names), "", size, records)
    found.column, found.ending = f"“{paths[column]}”", cursor.passed()
    return found


def _places(cursor: JsonCursor, is_lines: bool) -> Iterable[object]:
    """Stops before each record: of the lines, of the list, or of the lists in an object."""
    if not is_lines and cursor.peek() == "[":
        yield from cursor.items()
    elif not is_lines and cursor.peek() == "{":
        for _ in cursor.items():
            if cursor.peek() != "[":
                cursor.value()
                continue
            for _ in cursor.items():
                if cursor.peek() == "{":
                    yield None
                else:
                    cursor.value()
    yield from cursor.documents()


def _fields(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {f"column {at}": cell for at, cell in enumerate(value, 1)}
    return value if isinstance(value, dict) else {"text": value}


def _flat(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    for key, cell in _fields(value).items():
        if isinstance(cell, dict):
            yield from _flat(cell, f"{path}{key}.")
        else:
            yield path + key, json_tables.json_text(cell) if isinstance(cell, str) else ""
