"""The one reader under lexicons, corpora and ratings: any supported file as rows of text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from io import BytesIO
from itertools import pairwise
from typing import IO, Any, Self

from tarazu_core.errors import TarazuError
from tarazu_core.formats import json_tables, workbooks
from tarazu_core.formats.decoding import decode, detect_encoding
from tarazu_core.formats.delimited import read_delimited
from tarazu_core.formats.headings import find_header, row_naming
from tarazu_core.formats.notations import read_notation
from tarazu_core.formats.refusals import MEGABYTE, check_extent, check_size
from tarazu_core.formats.rows import Grid, Row, Table
from tarazu_core.formats.values import is_score, read_count, read_number

NO_COLUMN = "none"
EMPTY = "The file is empty."
_START_BYTES = MEGABYTE


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """What a person settles about a file. Whatever is left empty is found from the file."""

    sheet: str = ""
    encoding: str = ""
    separator: str = ""  # one character, "tab", "space" or "none"
    header: str = ""  # "yes" or "no"

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> Self:
        """From the fields of a form, a request or a command line."""
        return cls(**{f.name: values[f.name] for f in fields(cls) if values.get(f.name)})

    @property
    def column_names(self) -> list[str]:
        """The columns that were chosen by their names. The row that holds them is the header."""
        chosen = (value.strip() for name, value in vars(self).items() if name.endswith("_column"))
        return [
            name for name in chosen if name.lower() not in ("", NO_COLUMN) and not name.isdigit()
        ]

    @property
    def mark(self) -> str | None:
        """The separator as a character. NUL, which no line holds, leaves one column."""
        names = {"tab": "\t", "\\t": "\t", "space": " ", "none": "\0"}
        mark = names.get(self.separator.lower(), self.separator)
        if len(mark) > 1 or mark in ('"', "\n", "\r"):
            raise TarazuError(f"“{mark}” cannot separate columns. Give one character, tab or none.")
        return mark or None


def read_table(
    data: bytes,
    name: str,
    options: TableOptions | None = None,
    *,
    usual_sheet: str = "",
    is_cut: bool = False,
) -> Table:
    """Read CSV, TSV, a list, a workbook, JSON or JSON Lines. `is_cut` comes from `start_of`."""
    options = options or TableOptions()
    check_size(len(data))
    if workbooks.is_workbook(data):
        sheet, sheets = workbooks.open_sheet(BytesIO(data), options.sheet, usual_sheet)
        table = _table(Grid(list(workbooks.filled_rows(sheet))), options)
        table.sheet, table.sheets = sheet.name, sheets
        return table
    encoding = options.encoding or detect_encoding(data)
    grid = _grid(decode(data, encoding, is_cut=is_cut), name, options.mark, is_cut)
    table = _table(grid, options)
    table.encoding = encoding
    return table


def start_of(file: IO[bytes]) -> tuple[bytes, bool]:
    """Enough of a file to show how it reads, and whether that leaves anything out."""
    start = file.read(_START_BYTES + 1)
    if len(start) <= _START_BYTES or start.startswith(workbooks.OLD_OFFICE):
        return start + file.read(), False  # xls cannot be cut, and has 65,536 rows at most
    return workbooks.first_rows(file) if workbooks.is_workbook(start) else start[:-1], True


def check_is_no_document(start: str) -> None:
    if start[:200].lstrip().lower().startswith(("<?xml", "<!doctype", "<html", "{\\rtf", "%pdf")):
        raise TarazuError("This is a document, not a table. Save the table as CSV or xlsx.")


def is_numbering(cells: list[str]) -> bool:
    """Whether these cells count their rows, as ranks and serial numbers do."""
    numbers = [read_count(cell.rstrip(".)۔")) for cell in cells[:200]]
    steps = [b - a for a, b in pairwise(numbers) if a is not None and b is not None]
    return len(steps) >= 2 and steps.count(1) >= 0.9 * (len(numbers) - 1)


def _grid(text: str, name: str, separator: str | None, is_cut: bool) -> Grid:
    check_is_no_document(text)
    if json_tables.is_json(text, name):
        return json_tables.read_json(text, name, is_cut=is_cut)
    check_extent(text.count("\n"))
    if is_cut:
        text = text[: text.rfind("\n") + 1] or text
    return read_notation(text) or read_delimited(text, name, separator)


def header_row(rows: Sequence[Row], options: TableOptions) -> int | None:
    """Which of a table's first filled rows names the columns. The user's word comes first."""
    if options.header == "no":
        return None
    at = row_naming(rows, options.column_names)
    at = find_header(rows) if at is None else at
    return 0 if at is None and options.header == "yes" else at


def _table(grid: Grid, options: TableOptions) -> Table:
    rows = [row for row in grid.rows if any(row.cells)]
    if not rows:
        raise TarazuError(EMPTY)
    check_extent(len(rows), max(len(row.cells) for row in rows))
    header, titles = grid.header, []
    if header is None:
        at = header_row(rows[:200], options)
        if at is None:
            start = _title_rows(rows)
            titles, rows = rows[:start], rows[start:]
        else:
            titles, header, rows = rows[:at], rows[at].cells, rows[at + 1 :]
    if not rows:
        raise TarazuError("The file has column names but no rows below them.")
    width = _width(rows, header, grid.separator)
    for _, cells in rows:
        if len(cells) != width:
            _fit(cells, width)
    header = _aligned(header, rows, width) if header else None
    return Table(header, rows, width, sorted(grid.skipped + titles))


def _title_rows(rows: list[Row]) -> int:
    """Without a header, a title is the one lone phrase above a table, or is set apart from it."""
    first, *others = (sum(map(bool, row.cells)) for row in rows[:200])
    if first == 1 and len(others) > 2 and min(others) > 1 and " " in "".join(rows[0].cells):
        return 1
    for at, (above, row) in enumerate(pairwise(rows[:10]), 1):
        if sum(map(bool, above.cells)) > 1 or " " not in "".join(above.cells):
            break
        if row.line > above.line + 1 and sum(map(bool, row.cells)) > 1:
            return at
    return 0


def _width(rows: list[Row], header: list[str] | None, separator: str | None) -> int:
    """How many columns the table has. A few longer rows are faults, not more columns."""
    lengths = Counter(len(row.cells) for row in rows)
    divided = [length for length, _ in lengths.most_common() if length > 1]
    width = divided[0] if divided else 1
    if separator == "\t" or not (header or _could_have_split(rows, width)):
        width = max(lengths)  # nobody types a tab inside a word by accident
    if header and width > len(header):
        extra = [cells[len(header)] for _, cells in rows if len(cells) > len(header)]
        split_decimals = separator == "," and all(cell.isdigit() for cell in extra)
        if split_decimals or (len(extra) < len(rows) / 2 and separator != "\t"):
            width = len(header)
    width = max(width, len(header or ()))
    used = 1
    for cells in (header or [], *(row.cells for row in rows)):
        if any(cells[used:]):
            used = max(at for at, cell in enumerate(cells, 1) if cell)
    return min(width, used)


def _could_have_split(rows: list[Row], width: int) -> bool:
    """Whether longer rows may come from a separator inside a cell, and not from a spare last cell.

    A spare cell is no number, and leaves a score or a label before it in its column.
    """
    usual = [row.cells for row in rows[:200] if len(row.cells) == width]
    values = [at for at in range(1, width) if all(is_score(cells[at]) for cells in usual)]
    return not (usual and values) or any(
        read_number(cells[width]) is not None or not all(is_score(cells[at]) for at in values)
        for _, cells in rows
        if len(cells) > width and any(cells[width:])
    )


def _fit(cells: list[str], width: int) -> None:
    cells += [""] * (width - len(cells))
    while len(cells) > width and not cells[-1]:
        cells.pop()


def _aligned(header: list[str], rows: list[Row], width: int) -> list[str]:
    """One name a column. R and labMT leave out the name of the column that numbers the rows."""
    names = list(header)
    if len(names) == width - 1:
        for column in range(width):
            if is_numbering([row.cells[column] for row in rows[:200]]):
                names.insert(column, "")
                break
    _fit(names, width)
    return names
