"""A file of texts with more columns, in its own format or another."""

import datetime
import json
import re
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

from tarazu_core.formats.roundtrip.reading import Record, TextFile
from tarazu_core.formats.workbooks import ODS_CONTENT, cell_text
from tarazu_core.formats.writing import (
    SHEET_ROWS,
    guard,
    needs_csv_quotes,
    quoted,
    unguard,
    write_row,
)

FORMATS = ("csv", "tsv", "xlsx", "ods", "json", "jsonl")

Extended = Iterable[tuple[Record, Sequence[Any]]]  # each record with its new cells

# A CSV file has no types: its signed numbers, and a dash for "none", come back as they were.
_is_value = re.compile(r"\s*(?:[-+][.,]?\d[\d.,]*(?:[eE][-+]?\d+)?%?|[-=+@])\s*").fullmatch
_needs_tsv_quotes = re.compile(r'^"|[\t\r\n]').search
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODS_SPACE = "urn:oasis:names:tc:opendocument:xmlns"
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_back(
    file: TextFile, names: Sequence[str], rows: Extended, format_name: str, out: IO[bytes]
) -> None:
    """A new column whose name the file already has is numbered, as in `words_2`."""
    header = _distinct([*map(cell_text, file.header), *names])
    added = header[len(file.header) :]
    if format_name in ("csv", "tsv"):  # a total keeps its decimal point
        rows = ((record, ["" if v is None else str(v) for v in new]) for record, new in rows)
    table = chain(file.above, [[*file.header, *added]], ([*r.cells, *new] for r, new in rows))
    if format_name == "xlsx":
        _xlsx(table, file.sheet, out)
    elif format_name == "ods":
        _ods(table, file.sheet, out)
    else:
        if format_name in ("csv", "tsv"):
            pieces = _delimited(table, file, format_name)
        elif format_name == file.format and file.ending is not None:
            pieces = chain((_spliced(r.written, added, new) for r, new in rows), [file.ending])
        else:
            pieces = _records(header, rows, format_name, from_sheet=bool(file.sheet))
        out.writelines(piece.encode(errors="backslashreplace") for piece in pieces)


def _distinct(names: list[str]) -> list[str]:
    found: dict[str, None] = {}
    for at, name in enumerate(names, 1):
        name = name or f"column {at}"
        others = (f"{name}_{number}" for number in count(2))
        found[next(each for each in chain([name], others) if each not in found)] = None
    return list(found)


def _as_text(value: Any) -> str:
    return _encode(value) if isinstance(value, dict | list) else cell_text(value)


def _delimited(table: Iterable[list[Any]], file: TextFile, format_name: str) -> Iterator[str]:
    is_own = format_name == file.format
    mark = "\t" if format_name == "tsv" else (is_own and file.separator) or ","
    needs_quotes = _needs_tsv_quotes if mark == "\t" else needs_csv_quotes
    may_quote = file.is_quoted or not is_own

    def cell(value: Any) -> str:
        text = value if isinstance(value, str) else _as_text(value)
        text = text if _is_value(text) else guard(unguard(text))
        return quoted(text) if may_quote and (needs_quotes(text) or mark in text) else text

    yield "\ufeff"  # for Excel
    for row in table:
        yield mark.join(map(cell, row)) + "\r\n"


def _spliced(written: str, names: Sequence[str], values: Sequence[Any]) -> str:
    """The record's own JSON, character for character, with the new values before its end."""
    inside, closing = written[:-1].rstrip(), written[-1]
    added = _encode(dict(zip(names, values, strict=True)) if closing == "}" else values)[1:-1]
    return f"{inside}{'' if inside[-1] in '[{' else ', '}{added}{written[len(inside) :]}"


def _records(
    header: list[str], rows: Extended, format_name: str, *, from_sheet: bool
) -> Iterator[str]:
    def own(cell: Any) -> Any:  # a workbook's numbers are all floats, its ids too
        return int(cell) if from_sheet and isinstance(cell, float) and cell.is_integer() else cell

    tables = ([*map(own, record.cells), *new] for record, new in rows)
    records = (_encode(dict(zip(header, cells, strict=True))) for cells in tables)
    if format_name == "jsonl":
        return (record + "\n" for record in records)
    listed = (f"{',' if at else ''}\n{record}" for at, record in enumerate(records))
    return chain(["["], listed, ["\n]\n"])


def _xlsx(table: Iterable[list[Any]], name: str, out: IO[bytes]) -> None:
    import xlsxwriter
    from xlsxwriter.exceptions import InvalidWorksheetName

    with (
        tempfile.TemporaryDirectory() as folder,
        xlsxwriter.Workbook(
            out, {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}
        ) as book,
    ):
        times = {kind: book.add_format({"num_format": f}) for kind, f in _TIME_FORMATS.items()}
        all_digits, sheet = book.add_format({"num_format": "0"}), None
        with suppress(InvalidWorksheetName):
            sheet = book.add_worksheet(name)
        for number, row in enumerate(table):
            at = number % (SHEET_ROWS + 1)
            if sheet is None or (number and not at):
                sheet = book.add_worksheet()
            if not at:
                sheet.set_column(0, len(row), 18)
            write_row(sheet, at, [_as_text(v) if isinstance(v, dict | list) else v for v in row])
            for column, value in enumerate(row):
                if isinstance(value, bool):
                    sheet.write_boolean(at, column, value)
                elif type(value) in times:
                    sheet.write_datetime(at, column, value, times[type(value)])
                elif _is_long_number(value):
                    sheet.write_number(at, column, value, all_digits)  # and not 1.23E+15


def _is_long_number(value: Any) -> bool:
    if isinstance(value, float):
        return value.is_integer() and 1e11 <= abs(value) < 1e21
    return isinstance(value, int) and 1e11 <= abs(value) < 1e15


def _ods(table: Iterable[list[Any]], name: str, out: IO[bytes]) -> None:
    """The libraries that write ods hold the whole sheet in memory."""
    spaces = " ".join(f'xmlns:{n}="{_ODS_SPACE}:{n}:1.0"' for n in ("office", "table", "text"))
    entry = '<m:file-entry m:full-path="{}" m:media-type="{}"/>'.format
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS_TYPE, zipfile.ZIP_STORED)
        manifest = (
            f'<m:manifest xmlns:m="{_ODS_SPACE}:manifest:1.0" m:version="1.2">'
            f"{entry('/', _ODS_TYPE)}{entry(ODS_CONTENT, 'text/xml')}</m:manifest>"
        )
        archive.writestr("META-INF/manifest.xml", re.sub(r"\bm(?=[:=])", "manifest", manifest))
        with archive.open(ODS_CONTENT, "w") as content:
            content.write(
                f'<?xml version="1.0" encoding="UTF-8"?><office:document-content {spaces} '
                'office:version="1.2"><office:body><office:spreadsheet>'
                f"<table:table table:name={quoteattr(name or 'Sheet1')}>".encode()
            )
            for row in table:
                cells = "".join(map(_ods_cell, row or [""]))
                content.write(f"<table:table-row>{cells}</table:table-row>".encode())
            content.write(
                b"</table:table></office:spreadsheet></office:body></office:document-content>"
            )


def _ods_cell(value: Any) -> str:
    text = _NOT_IN_XML.sub("", re.sub("\r\n?", "\n", _as_text(value)))
    if not text:
        return "<table:table-cell/>"
    if isinstance(value, bool):
        kind = f'"boolean" office:boolean-value="{text}"'
    elif isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e15):
        kind = f'"float" office:value="{value}"'
    elif isinstance(value, datetime.date):
        kind = f'"date" office:date-value="{value.isoformat()}"'
    elif isinstance(value, datetime.time | datetime.timedelta):
        kind = f'"time" office:time-value="{_duration(value)}"'
    else:
        kind = '"string"'
    spaced = re.sub(r"(?m)^ |(?<= ) | $", "<text:s/>", escape(text)).replace("\t", "<text:tab/>")
    lines = "".join(f"<text:p>{line}</text:p>" for line in spaced.split("\n"))
    return f"<table:table-cell office:value-type={kind}>{lines}</table:table-cell>"


def _duration(time: datetime.time | datetime.timedelta) -> str:
    if isinstance(time, datetime.time):
        time = datetime.datetime.combine(datetime.date.min, time) - datetime.datetime.min
    minutes, seconds = divmod(abs(time.total_seconds()), 60)
    sign = "-" * (time.days < 0)
    return f"{sign}PT{minutes // 60:02.0f}H{minutes % 60:02.0f}M{seconds:09.6f}S"
