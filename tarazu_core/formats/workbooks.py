"""Rows from xlsx workbooks."""

import io
import re
import zipfile
import zlib
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import find_header, known_names
from tarazu_core.formats.refusals import MAX_UNPACKED_BYTES, MEGABYTE, Unsettled, check_extent
from tarazu_core.formats.rows import Row

_MAX_RATIO = 200  # real workbooks unpack to 5 to 30 times their size
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s>/]")
_SHARED_USE = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})""")
_NOTES = re.compile(r"read ?me|notes?\b|about|licen[cs]e|info|cover|instructions", re.IGNORECASE)
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def is_workbook(data: bytes) -> bool:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise TarazuError(
            "This is an old Office file, or one with a password. Save it as a plain xlsx or CSV."
        )
    return data.startswith(b"PK\x03\x04")


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that holds any."""
    try:
        _check_unpacked_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: _rows(book, sheet.name)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except (*_DAMAGE, ValueError):
        raise TarazuError("The workbook is damaged. Open it and save it again as xlsx.") from None
    return {name: rows for name, rows in sheets.items() if rows}


def choose_sheet(sheets: dict[str, list[Row]], wanted: str | None) -> str:
    """The sheet with this name or number, else the only one that holds a table."""
    listing = ", ".join(f"“{name}”" for name in sheets)
    if wanted:
        by_number = {str(number): name for number, name in enumerate(sheets, 1)}
        by_name = {name.strip().lower(): name for name in sheets}
        if found := (by_number | by_name).get(wanted.strip().lower()):
            return found
        raise Unsettled(
            f"There is no sheet “{wanted}” among {listing}.",
            "sheet",
            list(sheets),
        )
    tables = [name for name, rows in sheets.items() if not _is_notes(name, rows)] or list(sheets)
    longest = max(tables, key=lambda name: len(sheets[name]))
    headed = [name for name in tables if _has_known_header(sheets[name])]
    if len(tables) == 1 or headed == [longest]:
        return longest
    raise Unsettled(
        f"Several sheets hold data: {listing}. Choose one.",
        "sheet",
        list(sheets),
    )


def _has_known_header(rows: list[Row]) -> bool:
    at = find_header(rows[:200])
    return at is not None and known_names(rows[at].cells) > 0


def _is_notes(name: str, rows: list[Row]) -> bool:
    if len(rows) > 50 or _has_known_header(rows):
        return False
    cells = [cell for row in rows for cell in row.cells if cell]
    is_prose = sum(len(cell.split()) for cell in cells) >= 2.5 * len(cells)
    return bool(_NOTES.match(name)) or (len(cells) == len(rows) and (is_prose or len(rows) == 1))


def _rows(book: CalamineWorkbook, name: str) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    grid: list[Any] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = (Row(line, [_text(cell) for cell in cells]) for line, cells in enumerate(grid, 1))
    return [row for row in rows if any(row.cells)]


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.replace("\0", "").strip()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # the digits that a spreadsheet shows
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).lower()  # a spreadsheet turns the word "true" into a truth value


def _check_unpacked_size(data: bytes) -> None:
    """Refuse what would exhaust memory: the reader allocates every cell up to the last one."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise TarazuError("This is not an xlsx workbook. Save the table as xlsx or CSV.")
        limit = min(MAX_UNPACKED_BYTES, max(20 * MEGABYTE, _MAX_RATIO * len(data)))
        size = sum(part.file_size for part in archive.infolist())
        _check_within(size, limit)
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
    shared = next((xml for name, xml in parts.items() if "sharedstrings" in name.lower()), b"")
    lengths = dict(enumerate(map(len, _SHARED_TEXT.split(shared)[1:])))
    for xml in parts.values():
        if cells := _FILLED_CELL.findall(xml):
            last_column = max(map(_column_number, {letters for letters, _ in cells}))
            check_extent(max(int(row) for _, row in cells), last_column)
        # A text is stored once, but copied into each cell that uses it.
        size += sum(lengths.get(int(index), 0) for index in _SHARED_USE.findall(xml))
        _check_within(size, limit)


def _check_within(size: int, limit: int) -> None:
    if size > limit:
        raise TarazuError(
            f"The workbook unpacks to {size // MEGABYTE:,} MB, and the limit for a "
            f"file of its size is {limit // MEGABYTE:,} MB. Save the sheet as CSV."
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
