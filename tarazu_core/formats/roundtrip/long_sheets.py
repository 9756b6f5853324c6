"""A sheet of any length, read in little memory.

The workbook reader holds a whole sheet, so it is given a long one as many short workbooks.
"""

import pickle
import re
import tempfile
import weakref
from array import array
from collections.abc import Iterable, Iterator
from html import unescape
from io import BytesIO
from itertools import chain, dropwhile
from typing import IO, Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from tarazu_core.formats import workbooks
from tarazu_core.formats.refusals import MEGABYTE
from tarazu_core.formats.workbooks import ODS_CONTENT, SHARED_USE, is_shared_texts, xml_items

PART_BYTES = 4 * MEGABYTE

_XLSX_ROW = re.compile(rb"<(?:\w+:)?row[\s/>]")
_XLSX_ADDRESS = re.compile(rb"""<(?:\w+:)?(?:row|c)\s(?:[^<>]*\s)?r=["']""")
_XLSX_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_XLSX_FRAME = ("workbook.xml", ".rels", "styles.xml", "Types].xml")
_ODS_TABLE = re.compile(rb"<table:table(?:\s[^<>]*)?>")
_ODS_NAME = re.compile(rb"""\stable:name=(["'])(.*?)\1""")
_ODS_GROUP = re.compile(rb"</?table:table-(?:row-group|header-rows|rows)(?:\s[^<>]*)?>")
_ODS_ROW = re.compile(rb"<table:table-row(\s[^<>]*|/|)>")

# A short workbook's files, and how many rows of the whole sheet come before its first.
Part = tuple[dict[str, bytes], int]


class Sheet:
    """The chosen sheet of a workbook. Its rows wait on disk, to be read more than once."""

    def __init__(self, file: IO[bytes], wanted: str) -> None:
        self._rows = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._rows.close)
        self._width = 0
        self._places: list[int] = []
        with workbooks.refusing_damage():
            if not _is_long(file):
                sheet, _ = workbooks.open_sheet(file, wanted)
                self.name = sheet.name
                self._keep(0, list(workbooks.sheet_rows(sheet)))
                return
            workbooks.check_unpacked_size(file)
            self.name = workbooks.open_sheet(BytesIO(workbooks.first_rows(file)), wanted)[0].name
            with ZipFile(file) as whole:
                parts = _ods_parts if ODS_CONTENT in whole.namelist() else _xlsx_parts
                for files, rows_before in parts(whole, self.name):
                    self._read(files, rows_before)

    def rows(self) -> Iterator[tuple[int, list[Any]]]:
        """Every row from the first, with its number."""
        line = 0
        for place in self._places:
            self._rows.seek(place)
            start, rows = pickle.load(self._rows)
            blank: list[Any] = []
            for cells in chain([blank] * (start - line), rows):
                line += 1
                yield line, cells + [""] * (self._width - len(cells))

    def _read(self, files: dict[str, bytes], rows_before: int) -> None:
        short = BytesIO(workbooks.zipped(files))
        with CalamineWorkbook.from_filelike(short) as book:
            sheet = book.get_sheet_by_name(self.name, load_merged_cells=False)
        if sheet.start and sheet.end:
            rows, width = sheet.to_python(preserve_errors=True), sheet.end[1] + 1
            values = [workbooks.from_first_column(cells, width) for cells in rows]
            self._keep(rows_before + sheet.start[0], values)

    def _keep(self, start: int, rows: list[list[Any]]) -> None:
        self._width = max(self._width, len(rows[0]))
        self._places.append(self._rows.tell())
        pickle.dump((start, rows), self._rows)


def _is_long(file: IO[bytes]) -> bool:
    size, is_zip = 0, file.read(4) == workbooks.ZIP  # xls has 65,536 rows at most
    if is_zip:
        with ZipFile(file) as whole:
            size = sum(part.file_size for part in whole.infolist())
    file.seek(0)
    return size > PART_BYTES


def _joined(rows: Iterable[bytes], size: int) -> Iterator[bytes]:
    part = bytearray()
    for xml in rows:
        part += xml
        if len(part) > size:
            yield bytes(part)
            part.clear()
    yield bytes(part)


def _xlsx_parts(whole: ZipFile, name: str) -> Iterator[Part]:
    frame = {each: whole.read(each) for each in whole.namelist() if each.endswith(_XLSX_FRAME)}
    path, rows_before = _path_of(whole, name), 0
    with tempfile.TemporaryFile() as texts:
        ends = array("q", [0])
        for shared in filter(is_shared_texts, whole.namelist()):
            for xml in xml_items(whole, shared):
                if start := _XLSX_TEXT.search(xml):
                    ends.append(ends[-1] + texts.write(xml[start.start() :]))
        # A short cell may stand for a long shared text, so these parts are smaller.
        for xml in _joined(xml_items(whole, path), PART_BYTES // 4):
            if not (first := _XLSX_ROW.search(xml)):
                continue
            rows, used = _renumbered(xml[first.start() :])
            own = []
            for at in used:
                if at + 1 >= len(ends):
                    raise ValueError("A cell names a shared text that is missing.")
                texts.seek(ends[at])
                own.append(texts.read(ends[at + 1] - ends[at]))
            files = {
                path: b"<worksheet><sheetData>%b</sheetData></worksheet>" % rows,
                "xl/sharedStrings.xml": b"<sst>%b</sst>" % b"".join(own),
            }
            yield frame | files, 0 if _XLSX_ADDRESS.search(rows) else rows_before
            rows_before += len(_XLSX_ROW.findall(rows))


def _renumbered(rows: bytes) -> tuple[bytes, list[int]]:
    """The rows with their shared texts numbered from 0, and the numbers that those had."""
    used: dict[int, int] = {}

    def renumbered(use: re.Match[bytes]) -> bytes:
        return b"%b%d" % (use[0].removesuffix(use[1]), used.setdefault(int(use[1]), len(used)))

    return SHARED_USE.sub(renumbered, rows), list(used)


def _path_of(whole: ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(whole.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(each for each in sheets if each.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(whole.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _ods_parts(whole: ZipFile, name: str) -> Iterator[Part]:
    frame = {each: whole.read(each) for each in ("mimetype", "META-INF/manifest.xml")}

    def opening(xml: bytes) -> re.Match[bytes] | None:
        """The tag that opens the chosen table, if it is in this piece."""
        for tag in _ODS_TABLE.finditer(xml):
            if (found := _ODS_NAME.search(tag[0])) and unescape(found[2].decode()) == name:
                return tag
        return None

    items = dropwhile(lambda xml: not opening(xml), xml_items(whole, ODS_CONTENT))
    tag = opening(first := next(items))
    assert tag
    rows_before = 0
    for xml in _joined(chain([first[tag.end() :]], items), PART_BYTES):
        rows, end, _ = _ODS_GROUP.sub(b"", xml).partition(b"</table:table>")
        content = b"<office:spreadsheet>%b%b</table:table></office:spreadsheet>" % (tag[0], rows)
        yield frame | {ODS_CONTENT: content}, rows_before
        if end:
            return
        repeats = map(workbooks.ODS_REPEAT.search, _ODS_ROW.findall(rows))
        rows_before += sum(int(repeat[1]) if repeat else 1 for repeat in repeats)
