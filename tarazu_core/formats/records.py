"""Rows from formats that name each value: JSON, JSON Lines and MPQA's `key=value` lines."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import known_names, meaning_of
from tarazu_core.formats.refusals import check_extent
from tarazu_core.formats.rows import Grid, Row
from tarazu_core.formats.values import read_label, read_number
from tarazu_core.formats.word_classes import read_pos


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated word is seen rather than overwritten."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_float=str, parse_int=str, parse_constant=str
)
_OPENS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{\[\]]|"[^"\n]*"\s*[,\]]))')
_LINES = (".jsonl", ".ndjson")
_SPACE = re.compile(r"\s*")
_BETWEEN = re.compile(r"[\s,:]*")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_OPENS_PAIRS = re.compile(r"(?:\s*[#;].*\n)*+\s*(?:\w+=\S+ +){2,}\w+=\S")
_PAIR = re.compile(r"(?<!\S)(\w+)=(\S*)")


def is_json(text: str, name: str) -> bool:
    return name.lower().endswith((".json", *_LINES)) or bool(_OPENS_JSON.match(text))


def is_pairs(text: str) -> bool:
    return bool(_OPENS_PAIRS.match(text[:20_000]))


def read_pairs(text: str) -> Grid:
    check_extent(text.count("\n"))
    lines = [(at, line) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    grid = _grid((at, _Object(_PAIR.findall(line))) for at, line in lines if line[0] not in "#;")
    grid.skipped += [Row(at, [line]) for at, line in lines if line[0] in "#;"]
    return grid


def read_json(text: str, name: str) -> Grid:
    try:
        documents = list(_values(text, 0, _SPACE))
        if len(documents) != 1 or _is_record(documents[0][1], name):
            return _grid(documents)
        return _grid_of_document(text, documents[0][1])
    except json.JSONDecodeError as error:
        raise TarazuError(
            f"Line {error.lineno} is not valid JSON at character {error.colno}: {error.msg}."
        ) from None
    except RecursionError:
        raise TarazuError("The JSON is nested too deeply to be a table.") from None


def _values(text: str, at: int, gap: re.Pattern[str]) -> Iterator[tuple[int, Any]]:
    """The JSON values that follow each other from a position, each with its line."""
    line, counted = 1, 0
    while (at := gap.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        if gap is _BETWEEN and text[at] in "]}":
            return
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            if error.lineno > line and text[:at].strip():  # the fault shows only in the next record
                raise json.JSONDecodeError("The record does not end", text, at) from None
            raise
        yield line, value


def _is_record(value: Any, name: str) -> bool:
    """Whether a file's only object is one row, rather than a map from words to scores."""
    if not isinstance(value, _Object):
        return not isinstance(value, list)
    names = [key for key, cell in value if not isinstance(cell, list)]
    if len(value) > 30 or known_names(names) <= len(value) / 2:
        return False
    words = (_text(cell) for key, cell in value if meaning_of(key) in ("word", "text"))
    is_a_word = any(read_number(word) is None and read_label(word) is None for word in words)
    return is_a_word or name.lower().endswith(_LINES)


def _grid_of_document(text: str, document: list[Any]) -> Grid:
    check_extent(len(document))
    if isinstance(document, _Object) and (nested := _grid_of_nested(document)):
        return nested
    lines = [line for line, _ in _values(text, len(text) - len(text.lstrip()) + 1, _BETWEEN)]
    if isinstance(document, _Object):
        lines = lines[::2]
    if len(set(lines)) < len(lines):  # not one item a line: its place is of more use
        lines = list(range(1, len(lines) + 1))
    if isinstance(document, _Object):
        return _grid_of_map(zip(lines, document, strict=True))
    return _grid(zip(lines, document, strict=True))


def _grid_of_map(pairs: Iterable[tuple[int, tuple[str, Any]]]) -> Grid:
    """`{"good": 2}` or `{"good": {"score": 2}}`."""
    grid = _grid(
        (line, _Object([("word", key), *value]) if isinstance(value, _Object) else [key, value])
        for line, (key, value) in pairs
    )
    if grid.header is None:
        grid.header = []  # there is none, whatever the first word is
    return grid


def _grid_of_nested(document: _Object) -> Grid | None:
    """Lists by label, score, class or column, or one table beside some details about it."""
    parts = [(key, value) for key, value in document if isinstance(value, list)]
    lists = [(key, value) for key, value in parts if not isinstance(value, _Object)]
    if not parts or len(document) > 30:
        return None
    grid = None
    if lists and _are_groups(lists):
        parts = lists
        grid = _grid(enumerate(([item, key] for key, items in lists for item in items), 1))
        grid.header = []
    elif len(parts) > 1 and known_names([key for key, _ in parts]) > len(parts) / 2:
        columns = [[cell for _, cell in v] if isinstance(v, _Object) else v for _, v in parts]
        if len(set(map(len, columns))) > 1:
            raise TarazuError("The lists in the JSON object are not equally long.")
        grid = _grid(enumerate(map(list, zip(*columns, strict=True)), 1))
        grid.header = [_text(key) for key, _ in parts]
    elif len(lists) == 1 or len(parts) == 1:
        parts = lists or parts
        inner = parts[0][1]
        if not isinstance(inner, _Object):
            grid = _grid(enumerate(inner, 1))
        elif known_names([key for key, _ in inner]) <= len(inner) / 2:
            grid = _grid_of_map(enumerate(inner, 1))
    if grid:
        grid.skipped += [Row(1, [_text(key)]) for key, _ in document if key not in dict(parts)]
    return grid


def _are_groups(lists: list[tuple[str, Any]]) -> bool:
    """Whether each key is what the items of its list share, as in `{"-1": ["bad", "ugly"]}`."""
    if all(read_label(key) is not None for key, _ in lists):
        return True
    items = (item for _, items in lists for item in items)
    are_words = all(isinstance(item, str) and read_number(item) is None for item in items)
    return are_words and all(read_number(key) is not None or read_pos(key) for key, _ in lists)


def _grid(items: Iterable[tuple[int, Any]]) -> Grid:
    columns: dict[str, int] = {}
    rows = []
    for line, item in items:
        if isinstance(item, _Object):
            for key, _ in item:
                columns.setdefault(key, len(columns))
            cells = [""] * len(columns)
            for key, value in item:
                cells[columns[key]] = _text(value)
        else:
            cells = [_text(value) for value in (item if isinstance(item, list) else [item])]
        rows.append(Row(line, cells))
        if len(rows) % 1000 == 0:
            check_extent(len(rows), len(columns))
    could_have_header = not columns and any(len(row.cells) > 1 for row in rows[:1])
    return Grid(rows, header=None if could_have_header else [_text(key) for key in columns])


def _text(value: Any) -> str:
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value).strip()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_text, value)) + "]"
    return "" if value is None else str(value).lower()
