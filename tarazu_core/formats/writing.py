"""Tables written piece by piece, for every download. Text stays text in a spreadsheet."""

import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from typing import IO, Any

from tarazu_core.errors import TarazuError

Rows = Iterable[Sequence[Any]]

SHEET_ROWS = 1_048_575  # below the header
LONGEST_CELL = 32_767  # Excel counts in UTF-16, where an emoji takes two
LARGEST_WHOLE_NUMBER = 10**15 - 1  # Excel rounds the digits after the fifteenth

# Text that is already guarded is guarded again, so that reading can always take one mark off.
_is_formula = re.compile(r"'*\s*[-=+@]").match
# Spreadsheets also split at semicolons and tabs, which the csv module would leave unquoted.
needs_csv_quotes = re.compile(r'[",;\t\r\n]').search


def csv_chunks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """UTF-8 with the BOM that Excel needs. Pass numbers as numbers, and None for an empty cell."""
    lines = (",".join(map(_csv_cell, row)) + "\r\n" for row in chain([header], rows))
    return in_chunks(chain(["\ufeff"], lines))


def guard(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take the text for a formula."""
    return "'" + text if _is_formula(text) else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unguard(cell: str) -> str:
    """A cell of our own CSV without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _is_formula(cell) else cell


def _csv_cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and not value.isalnum():
        return quoted(guard(value)) if needs_csv_quotes(value) else guard(value)
    return str(value)


def jsonl_chunks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    return in_chunks(encode(dict(zip(header, row, strict=True))) + "\n" for row in rows)


def xlsx_chunks(header: Sequence[str], rows: Rows) -> Iterator[bytes]:
    """A workbook built on disk, so that memory stays flat. A full sheet continues on the next.

    It is built at once, so that a refusal comes before a download has begun.
    """
    import xlsxwriter

    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
            sheet = add_sheet(book, header)
            for number, row in enumerate(rows):
                if number and number % SHEET_ROWS == 0:
                    sheet = add_sheet(book, header)
                write_row(sheet, number % SHEET_ROWS + 1, row)
        on_failure.pop_all()
    return _read_and_close(file)


def _read_and_close(file: IO[bytes]) -> Iterator[bytes]:
    with file:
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
        is_whole = isinstance(value, int) and abs(value) <= LARGEST_WHOLE_NUMBER
        if is_whole or isinstance(value, float):
            sheet.write_number(number, column, value)
        elif value:
            sheet.write_string(number, column, _whole_cell(str(value), number))


def _whole_cell(text: str, row: int) -> str:
    text = text.encode(errors="backslashreplace").decode()  # JSON can hold half of an emoji
    if len(text) > LONGEST_CELL // 2 and len(text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        raise TarazuError(
            f"Row {row + 1:,} has a text that is too long for an Excel cell, which holds "
            f"{LONGEST_CELL:,} characters. Choose CSV or JSON Lines, which keep it whole."
        )
    return text


def in_chunks(lines: Iterator[str]) -> Iterator[bytes]:
    while chunk := "".join(islice(lines, 2000)):
        yield chunk.encode()
