"""The lab that format 1 made, and what it means for a reply to be as it was."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

ARCHIVE = zipfile.ZipFile(io.BytesIO(Path(__file__).with_name("lab.zip").read_bytes()))
LAB = json.loads(ARCHIVE.read("lab.json"))
BATCHES, TRUTH = LAB["batches"], LAB["truth"]


def assert_as_it_was(path, now, then):
    """A reply may gain fields, and a table columns at its end. A release may gain nothing."""
    if path.startswith("/releases/") and "/download/" in path:
        assert now == then, path
    elif path.endswith("vader"):  # it no longer lists the words scored 0
        assert now.split(b"\n") == [x for x in then.split(b"\n") if b"\t0.0\t0.0\t" not in x], path
    else:
        _assert_holds(_read(path, now), _read(path, then), path)


def _read(path, content):
    if path.endswith("afinn"):
        return content
    if path.endswith("xlsx"):
        rows = list(openpyxl.load_workbook(io.BytesIO(content)).active.values)
    elif content.startswith("\ufeff".encode()):
        rows = [[*map(_number, row)] for row in csv.reader(io.StringIO(content.decode()[1:]))]
    elif path.endswith("jsonl"):
        return _without_rulings([*map(json.loads, content.splitlines())], path)
    else:
        reply = json.loads(content)
        return reply | {"results": _without_rulings(reply.get("results", []), path)}
    return _without_rulings([dict(enumerate(row)) for row in rows], path)


def _number(cell):
    try:
        return float(cell) if "." in cell else cell
    except ValueError:
        return cell


def _without_rulings(rows, path):
    """Format 1 ignored two rulings in the Persian scores. They have a check of their own."""
    if "/persian/entries/" not in path and "/persian/export/" not in path:
        return rows
    return [row for row in rows if row.get("word", row.get(0)) not in LAB["rulings"].values()]


def _assert_holds(now, then, where):
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where} has lost {key}"
            _assert_holds(now[key], value, f"{where} > {key}")
    elif isinstance(then, list):
        assert len(now) == len(then), f"{where}: {now} was {then}"
        for place, pair in enumerate(zip(now, then, strict=True)):
            _assert_holds(*pair, f"{where} > {place}")
    else:
        expected = pytest.approx(then, rel=1e-9) if isinstance(then, float) else then
        assert now == expected, f"{where}: {now!r} was {then!r}"
