"""Reading a downloaded release, zipped or not, of any format."""

import csv
import json
import zipfile
import zlib
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from tarazu_core.errors import TarazuError
from tarazu_core.formats.writing import unguard
from tarazu_core.languages import Language, language_with
from tarazu_core.releases.package import (
    DESCRIPTOR,
    ENTRIES,
    ENTRY_FIELDS,
    FORMAT,
    STATEMENT,
    TABLE_FIELDS,
)
from tarazu_core.scoring.options import USUAL, Options

Folder = Path | zipfile.Path
_DAMAGE = (zipfile.BadZipFile, zlib.error, csv.Error, OSError, ValueError, LookupError, TypeError)


class Contents(NamedTuple):
    entries: dict[str, list[Any]]  # column by column
    language: Language | None = None  # format 1 does not state it
    options: Options = USUAL
    corrections: dict[str, str] | None = None


def read_release(path: Path) -> Contents | None:
    """None for a file that is no release."""
    path = path.parent if path.name == DESCRIPTOR else path
    is_zip = path.suffix.lower() == ".zip"
    try:
        if path.is_dir():
            found = _read_folder(path)
        elif is_zip or (path.is_file() and zipfile.is_zipfile(path)):
            with zipfile.ZipFile(path) as archive:
                top = zipfile.Path(archive)
                folders = [top, *(each for each in top.iterdir() if each.is_dir())]
                found = next(filter(None, map(_read_folder, folders)), None)
        else:
            return None
    except _DAMAGE as failure:
        raise TarazuError(
            f"{path.name} is damaged or incomplete ({failure}). Download the release again."
        ) from failure
    if found is None and (is_zip or path.is_dir()):
        raise TarazuError(
            f"{path.absolute().name} holds no Tarazu release. Give the lexicon file inside it."
        )
    return found


def _read_folder(folder: Folder) -> Contents | None:
    if (folder / DESCRIPTOR).exists():
        about = json.loads((folder / DESCRIPTOR).read_bytes()).get("tarazu")
        return _read_package(folder, about) if about else None
    if (folder / STATEMENT).exists():
        [table] = (each for each in folder.iterdir() if each.name.endswith(".csv"))
        return _read_format_1(table.read_bytes().decode("utf-8-sig"))
    return None


def _read_package(folder: Folder, about: dict[str, Any]) -> Contents:
    if about["format"] > FORMAT:
        raise TarazuError("A newer Tarazu made this release. Upgrade Tarazu to load it.")
    rows = json.loads(b"[" + b",".join((folder / ENTRIES).read_bytes().splitlines()) + b"]")
    return Contents(
        {field.name: [row[field.name] for row in rows] for field in ENTRY_FIELDS},
        language_with(about["language"], about["negation"]),
        Options(**about["scoring"]),
        about["transliteration_corrections"],
    )


def _read_format_1(table: str) -> Contents:
    rows = list(csv.DictReader(StringIO(table, newline="")))
    entries: dict[str, list[Any]] = {}
    for name, kind, _ in TABLE_FIELDS:
        if kind == "string":
            entries[name] = [unguard(row[name]) for row in rows]
        else:
            entries[name] = [int(row[name]) if row.get(name) else None for row in rows]
    return Contents(entries)
