"""Small files, and shortcuts for reading and importing them."""

import io
import json
import zipfile

import openpyxl
import xlwt
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from intake.imports.services import import_file
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.reading import read_file


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content, name="words.csv", **options):
    return read_file(as_bytes(content), name, LexiconOptions(**options))


def scores(content, name="words.csv", **options):
    reading = read(content, name, **options)
    assert reading.rejected == []
    return {word.word: word.folded for word in reading.candidates}


def bring(lexicon, content, name="words.csv", *, accept=False, by=None, **options):
    return import_file(
        lexicon, as_bytes(content), name, LexiconOptions(**options), accept=accept, by=by
    )


def upload(content, name="words.csv"):
    return SimpleUploadedFile(name, as_bytes(content))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def old_workbook(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Words")
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell)
    return saved(book)


def ods(rows, repeat=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    opening = f'<table:table-row table:number-rows-repeated="{repeat}">'
    body = "".join(f"{opening}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<a><table:table table:name="W">{body}</table:table></a>')
    return file.getvalue()


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def body(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content)


def command_report(*arguments):
    call_command(*map(str, arguments), "--json", stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())
