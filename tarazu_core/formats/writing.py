"""Tables written piece by piece, for every download. Text stays text in a spreadsheet."""

import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

Rows = Iterable[Sequence[Any]]

SHEET_ROWS = 1_048_575  # below the header

# Text that is already guarded is guarded again, so that reading can always take one mark off.
_FORMULA = r"'*\s*[-=+@]"
_is_formula = re.compile(_FORMULA).match
# Spreadsheets also split at semicolons and tabs, which the csv module would leave unquoted.
_needs_quotes = re.compile(r'[",;\t\r\n]').search


def csv_chunks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """UTF-8 with the BOM that Excel needs. Pass numbers as numbers, and None for an empty cell."""
    lines = (",".join(map(_csv_cell, row)) + "\r\n" for row in chain([header], rows))
    return in_chunks(chain(["\ufeff"], lines))


def unguard(cell: str) -> str:
    """A cell of our own CSV without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell) else cell


def _csv_cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and not value.isalnum():
        if _is_formula(value):
            value = "'" + value
        if _needs_quotes(value):
            return '"' + value.replace('"', '""') + '"'
    return str(value)


def jsonl_chunks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    return in_chunks(encode(dict(zip(header, row, strict=True))) + "\n" for row in rows)


def xlsx_chunks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """A workbook built on disk, so that memory stays flat. A full sheet continues on the next."""
    import xlsxwriter

    with tempfile.TemporaryFile() as file:
        with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
            sheet = add_sheet(book, header)
            for number, row in enumerate(rows):
                if number and number % SHEET_ROWS == 0:
                    sheet = add_sheet(book, header)
                write_row(sheet, number % SHEET_ROWS + 1, row)
        file.seek(0)
        while chunk := file.read(1 << 16):
            yield chunk


def add_sheet(book: Any, header: Sequence[str], name: str | None = None) -> Any:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(header) - 1, 16)
    sheet.write_row(0, 0, header, book.add_format({"bold": True}))
    return sheet


def write_row(sheet: Any, number: int, row: Sequence[Any]) -> None:
    """Write by type: XlsxWriter's own `write` makes formulas and links of some texts."""
    for column, value in enumerate(row):
        if isinstance(value, int | float):
            sheet.write_number(number, column, value)
        elif value:
            sheet.write_string(number, column, str(value))


def in_chunks(lines: Iterator[str]) -> Iterator[bytes]:
    while chunk := "".join(islice(lines, 2000)):
        yield chunk.encode()
