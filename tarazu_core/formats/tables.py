"""The one reader under lexicons, corpora and ratings: any supported file as rows of text."""

from collections import Counter
from itertools import pairwise

from tarazu_core.errors import TarazuError
from tarazu_core.formats import records, workbooks
from tarazu_core.formats.decoding import decode, detect_encoding
from tarazu_core.formats.delimited import read_delimited
from tarazu_core.formats.headings import find_header
from tarazu_core.formats.refusals import check_extent, check_size
from tarazu_core.formats.rows import Grid, Row, Table
from tarazu_core.formats.values import read_count, read_number

__all__ = ["Row", "Table", "is_numbering", "read_number", "read_table"]

_EMPTY = "The file is empty."


def read_table(
    data: bytes,
    name: str,
    encoding: str | None = None,
    *,
    sheet: str | None = None,
    usual_sheet: str = "",
    separator: str | None = None,
    header: bool | None = None,
) -> Table:
    """Read CSV, TSV, a list, xlsx, JSON or JSON Lines. What is not given is found from the file."""
    check_size(len(data))
    if workbooks.is_workbook(data):
        sheets = workbooks.read_sheets(data)
        if not sheets:
            raise TarazuError(_EMPTY)
        sheet = workbooks.choose_sheet(sheets, usual_sheet if usual_sheet in sheets else sheet)
        table = _table(Grid(sheets[sheet]), header)
        table.sheet, table.sheets = sheet, list(sheets)
        return table
    encoding = encoding or detect_encoding(data)
    table = _table(_grid(decode(data, encoding), name, separator), header)
    table.encoding = encoding
    return table


def is_numbering(cells: list[str]) -> bool:
    """Whether these cells count their rows, as ranks and serial numbers do."""
    numbers = [read_count(cell.rstrip(".)۔")) for cell in cells[:200]]
    steps = [b - a for a, b in pairwise(numbers) if a is not None and b is not None]
    return len(steps) >= 2 and steps.count(1) >= 0.9 * (len(numbers) - 1)


def _grid(text: str, name: str, separator: str | None) -> Grid:
    if text[:200].lstrip().lower().startswith(("<?xml", "<!doctype", "<html", "{\\rtf", "%pdf")):
        raise TarazuError("This is a document, not a table. Save the table as CSV or xlsx.")
    check_extent(cells=max(map(text.count, ",;\t")))
    if records.is_json(text, name):
        return records.read_json(text, name)
    if records.is_pairs(text):
        return records.read_pairs(text)
    return read_delimited(text, name, separator)


def _table(grid: Grid, has_header: bool | None) -> Table:
    rows = [row for row in grid.rows if any(row.cells)]
    if not rows:
        raise TarazuError(_EMPTY)
    check_extent(len(rows), max(len(row.cells) for row in rows))
    header, titles = grid.header, []
    if header is None:
        at = None if has_header is False else find_header(rows[:200])
        if at is None and has_header:
            at = 0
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
    if separator == "\t":  # nobody types a tab inside a word by accident
        width = max(lengths)
    if header and width > len(header):
        extra = [cells[len(header)] for _, cells in rows if len(cells) > len(header)]
        split_decimals = separator == "," and all(cell.isdigit() for cell in extra)
        if split_decimals or (len(extra) < len(rows) / 2 and separator != "\t"):
            width = len(header)
    width = max(width, len(header or ()))
    while width > 1 and not any(any(row.cells[width - 1 :]) for row in rows):
        if header and any(header[width - 1 :]):
            break
        width -= 1
    return width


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
