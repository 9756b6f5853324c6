"""Rows from xlsx, ods and xls workbooks."""

import io
import re
import zipfile
import zlib
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import IO, Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetVisibleEnum,
)

from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import find_header, known_names
from tarazu_core.formats.refusals import MAX_UNPACKED_BYTES, MEGABYTE, Unsettled, check_extent
from tarazu_core.formats.rows import Row

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ODS_CONTENT = "content.xml"

_MAX_RATIO = 200  # real workbooks unpack to 5 to 30 times their size
_ITEM_END = re.compile(rb"(</(?:\w+:)?(?:row|si|table-row)>|<si/>)")
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")
SHARED_USE = re.compile(rb"""\st=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,12})""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(\s[^<>]*|/|)>")
ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,18})""")
_NOTES = re.compile(r"read ?me|notes?\b|about|licen[cs]e|info|cover|instructions", re.IGNORECASE)
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


def is_workbook(start: bytes) -> bool:
    return start.startswith((ZIP, OLD_OFFICE))


def open_sheet(file: IO[bytes], wanted: str, usual: str = "") -> tuple[CalamineSheet, list[str]]:
    """The sheet to read, and the names of all visible sheets that hold anything."""
    with refusing_damage():
        if file.read(4) == ZIP:
            check_unpacked_size(file)
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as book:
            visible = (s for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible)
            found = (book.get_sheet_by_name(s.name, load_merged_cells=False) for s in visible)
            sheets = {s.name: s for s in found if next(filled_rows(s), None)}
    if not sheets:
        raise TarazuError("The file is empty.")
    return sheets[_choose(sheets, usual if usual in sheets else wanted)], list(sheets)


def sheet_rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """Every row from the first, with numbers, dates and truth values as such."""
    if sheet.start and sheet.end:
        for cells in sheet.iter_rows(preserve_errors=True):
            yield from_first_column(cells, sheet.end[1] + 1)


def from_first_column(cells: list[Any], width: int) -> list[Any]:
    values = [cell.value if isinstance(cell, CellError) else cell for cell in cells]
    return [""] * (width - len(values)) + values  # the reader skips empty first columns


def filled_rows(sheet: CalamineSheet) -> Iterator[Row]:
    for line, values in enumerate(sheet_rows(sheet), 1):
        cells = [cell_text(value).replace("\0", "").strip() for value in values]
        if any(cells):
            yield Row(line, cells)


def cell_text(cell: Any) -> str:
    """A value with the digits that a spreadsheet holds, so that a long id stays whole."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e21 else f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).lower()  # a spreadsheet turns the word "true" into a truth value
    return "" if cell is None else str(cell)


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # The reader is written in Rust, whose panics arrive as a class that cannot be imported.
        if isinstance(error, (*_DAMAGE, ValueError)) or type(error).__name__ == "PanicException":
            raise TarazuError(
                "The workbook is damaged or has a password. Open it and save it again as xlsx."
            ) from None
        raise


def _choose(sheets: dict[str, CalamineSheet], wanted: str) -> str:
    """The sheet with this name or number, else the only one that holds a table."""
    listing = ", ".join(f"“{name}”" for name in sheets)
    if wanted:
        by_number = {str(number): name for number, name in enumerate(sheets, 1)}
        by_name = {name.strip().lower(): name for name in sheets}
        if found := (by_number | by_name).get(wanted.strip().lower()):
            return found
        raise Unsettled(f"There is no sheet “{wanted}” among {listing}.", "sheet", list(sheets))
    starts = {name: list(islice(filled_rows(sheet), 200)) for name, sheet in sheets.items()}
    tables = [name for name, rows in starts.items() if not _is_notes(name, rows)] or list(sheets)
    longest = max(tables, key=lambda name: sheets[name].height)
    headed = [name for name in tables if _has_known_header(starts[name])]
    if len(tables) == 1 or headed == [longest]:
        return longest
    raise Unsettled(f"Several sheets hold data: {listing}. Choose one.", "sheet", list(sheets))


def _has_known_header(rows: list[Row]) -> bool:
    at = find_header(rows)
    return at is not None and known_names(rows[at].cells) > 0


def _is_notes(name: str, rows: list[Row]) -> bool:
    if len(rows) > 50 or _has_known_header(rows):
        return False
    cells = [cell for row in rows for cell in row.cells if cell]
    is_prose = sum(len(cell.split()) for cell in cells) >= 2.5 * len(cells)
    return bool(_NOTES.match(name)) or (len(cells) == len(rows) and (is_prose or len(rows) == 1))


def xml_items(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A part of the workbook as it is unpacked, in pieces that end with a row or a shared text."""
    rest = b""
    with archive.open(name) as part:
        while block := part.read(max(MEGABYTE, len(rest))):
            *pieces, rest = _ITEM_END.split(rest + block)
            yield from map(bytes.__add__, pieces[::2], pieces[1::2])
    yield rest


def is_shared_texts(name: str) -> bool:
    return name.lower().endswith("sharedstrings.xml")


def check_unpacked_size(file: IO[bytes]) -> None:
    """Refuse what would exhaust memory: the reader allocates every cell up to the last one."""
    limit = min(MAX_UNPACKED_BYTES, max(20 * MEGABYTE, _MAX_RATIO * file.seek(0, io.SEEK_END)))
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" in archive.namelist():
            copies = _xlsx_copies(archive)
        elif ODS_CONTENT in archive.namelist():
            copies = _ods_copies(archive)
        else:
            raise TarazuError("This is not a workbook. Save the table as xlsx or CSV.")
        size = 0
        for more in chain([sum(part.file_size for part in archive.infolist())], copies):
            if (size := size + more) > limit:
                raise TarazuError(
                    f"The workbook unpacks to {size // MEGABYTE:,} MB or more, and the limit for a "
                    f"file of its size is {limit // MEGABYTE:,} MB. Save the sheet as CSV."
                )


def _xlsx_copies(archive: zipfile.ZipFile) -> Iterator[int]:
    """Checks each sheet's extent, and yields the bytes of shared texts that each row copies."""
    lengths = array("q")
    for name in filter(is_shared_texts, archive.namelist()):
        lengths.extend(map(len, xml_items(archive, name)))
    for name in archive.namelist():
        if not name.endswith(".xml") or is_shared_texts(name):
            continue
        columns: set[bytes] = set()
        last_row, items = 0, xml_items(archive, name)
        while xml := b"".join(islice(items, 500)):
            if cells := _FILLED_CELL.findall(xml):
                columns.update(letters for letters, _ in cells)
                last_row = max(last_row, *(int(row) for _, row in cells))
                check_extent(last_row, max(map(_column_number, columns)))
            yield sum(lengths[at] for at in map(int, SHARED_USE.findall(xml)) if at < len(lengths))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _ods_copies(archive: zipfile.ZipFile) -> Iterator[int]:
    """The same for ods, which writes a row or a cell once and says how often it repeats."""
    rows = column = width = 0
    row_times = 1
    for xml in xml_items(archive, ODS_CONTENT):
        most_times = 0
        for kind, attributes in _ODS_TAG.findall(xml):
            times = int(repeat[1]) if (repeat := ODS_REPEAT.search(attributes)) else 1
            if not kind:
                rows = width = 0
            elif kind == b"-row":
                rows, row_times, column = rows + times, times, 0
            else:
                column += times
                if b"office:" in attributes:  # it has a value
                    width, most_times = max(width, column), max(most_times, times)
        if most_times:
            check_extent(rows, width)
            yield len(xml) * (row_times * most_times - 1)


def first_rows(file: IO[bytes]) -> bytes:
    """A long xlsx or ods workbook as a short one, with the first rows of each sheet."""
    with refusing_damage(), zipfile.ZipFile(file) as whole:
        if sum(part.file_size for part in whole.infolist()) > MAX_UNPACKED_BYTES:
            check_unpacked_size(file)
        parts = {}
        for name in whole.namelist():
            if whole.getinfo(name).file_size <= MEGABYTE:
                parts[name] = whole.read(name)
            elif name == ODS_CONTENT:
                parts[name] = b"".join(_start_of_tables(xml_items(whole, name)))
            elif re.search(r"worksheets/[^/]*\.xml$", name):
                parts[name] = _start_of_sheet(xml_items(whole, name))
        used = {int(at) for xml in parts.values() for at in SHARED_USE.findall(xml)}
        for name in filter(is_shared_texts, set(whole.namelist()) - set(parts)):
            texts = islice(xml_items(whole, name), max(used, default=0) + 1)
            kept = (
                xml if at in used or not at else b"<si><t/></si>" for at, xml in enumerate(texts)
            )
            parts[name] = b"".join(kept) + b"</sst>"
    return zipped(parts)


def zipped(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(short := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return short.getvalue()


def _start_of_sheet(rows: Iterator[bytes]) -> bytes:
    kept = bytearray()
    for xml in rows:
        if len(kept) > MEGABYTE:
            return bytes(kept) + b"</sheetData></worksheet>"
        kept += xml
    return bytes(kept)


def _start_of_tables(rows: Iterator[bytes]) -> Iterator[bytes]:
    size = 0
    for xml in rows:
        size = 0 if b"</table:table>" in xml else size + len(xml)
        if size <= MEGABYTE:
            yield xml
