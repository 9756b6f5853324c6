"""Rows from JSON and JSON Lines, the exports of doccano and Label Studio among them."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.formats.headings import known_names, meaning_of
from tarazu_core.formats.json_cursor import JsonCursor
from tarazu_core.formats.refusals import MAX_ROWS, check_extent
from tarazu_core.formats.rows import Grid, Row
from tarazu_core.formats.values import is_score, read_label, read_number
from tarazu_core.formats.word_classes import read_pos


class JsonObject(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated word is seen rather than overwritten."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=JsonObject, parse_float=str, parse_int=str, parse_constant=str
)
_OPENS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{\[\]]|"[^"\n]*"\s*[,\]]))')
_OPENS_LINES = re.compile(r'\s*[^\n]*[]}"][ \t\r]*\n\s*[{["]')
_LINES = (".jsonl", ".ndjson")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MOST_NESTED_COLUMNS = 200


def is_json(start: str, name: str) -> bool:
    return name.lower().endswith((".json", *_LINES)) or bool(_OPENS_JSON.match(start))


def is_json_lines(start: str, name: str) -> bool:
    """Whether the first value ends on its first line, and another follows."""
    return name.lower().endswith(_LINES) or bool(_OPENS_LINES.match(start))


def read_json(text: str, name: str, *, is_cut: bool = False) -> Grid:
    """With `is_cut`, the text is the start of a file, and the value that it ends in is left out."""
    is_lines = bool(_OPENS_LINES.match(text))
    if is_lines:
        check_extent(text.count("\n"))
    elif text.count(",") > MAX_ROWS:
        _check_length(JsonCursor([text], _DECODER))
    reader = _Reader(JsonCursor([text], _DECODER), is_cut)
    try:
        return grid_of(reader.documents()) if is_lines else reader.grid(name)
    except RecursionError:
        raise TarazuError("The JSON is nested too deeply to be a table.") from None


def _check_length(cursor: JsonCursor, depth: int = 0) -> None:
    """Count a long file's values without keeping them, so that a refusal takes no memory."""
    opening = cursor.peek()
    if opening not in ("[", "{"):
        cursor.value()
        return
    for count, _ in enumerate(cursor.items(), 1):
        if count > MAX_ROWS:
            check_extent(count)
        if opening == "{" and not depth:
            _check_length(cursor, 1)
        else:
            cursor.value()


class _Reader:
    def __init__(self, cursor: JsonCursor, is_cut: bool) -> None:
        self.cursor, self.is_cut = cursor, is_cut
        self.has_ended = False

    def documents(self) -> Iterator[tuple[int, Any]]:
        return self._values(self.cursor.documents())

    def grid(self, name: str) -> Grid:
        opening = self.cursor.peek()
        if opening not in ("[", "{"):
            return grid_of(self.documents())
        items = self._values(self.cursor.items(), go_into=self.is_cut and opening == "{")
        if opening == "[":
            grid = grid_of(chain(items, self.documents()))
        else:
            pairs = list(items)
            document, others = JsonObject(pair for _, pair in pairs), self.documents()
            if (second := list(islice(others, 1))) or _is_record(document, name):
                return grid_of(chain([(1, document)], second, others))
            grid = _grid_of_nested(document, self.is_cut) or _grid_of_map(pairs)
        if len(grid.rows) > 1 and grid.rows[0].line == grid.rows[-1].line:
            # The file is one line, so an item's place is of more use.
            grid.rows = [Row(at, row.cells) for at, row in enumerate(grid.rows, 1)]
        return grid

    def _values(
        self, places: Iterator[str | None], *, go_into: bool = False
    ) -> Iterator[tuple[int, Any]]:
        """Each value with its line. In an object, a value comes paired with its key."""
        try:
            for key in () if self.has_ended else places:
                line, opening = self.cursor.line, self.cursor.peek()
                if go_into and opening in ("[", "{"):
                    inner = (value for _, value in self._values(self.cursor.items()))
                    value = list(inner) if opening == "[" else JsonObject(inner)
                else:
                    value = self.cursor.value()
                yield line, value if key is None else (key, value)
                if self.has_ended:
                    return
        except TarazuError:
            if not self.is_cut:
                raise
            self.has_ended = True


def _is_record(value: JsonObject, name: str) -> bool:
    """Whether a file's only object is one row, rather than a map from words to scores."""
    if len(value) <= 30 and _annotations(value) != [value]:
        return True
    names = [key for key, cell in value if not isinstance(cell, list)]
    if len(value) > 30 or known_names(names) <= len(value) / 2:
        return False
    words = (json_text(cell) for key, cell in value if meaning_of(key) in ("word", "text"))
    is_a_word = not all(map(is_score, words))
    return is_a_word or name.lower().endswith(_LINES)


def _grid_of_map(pairs: Iterable[tuple[int, tuple[str, Any]]]) -> Grid:
    """`{"good": 2}` or `{"good": {"score": 2}}`."""
    grid = grid_of(
        (
            line,
            JsonObject([("word", key), *value]) if isinstance(value, JsonObject) else [key, value],
        )
        for line, (key, value) in pairs
    )
    if grid.header is None:
        grid.header = []  # there is none, whatever the first word is
    return grid


def _grid_of_nested(document: JsonObject, is_cut: bool) -> Grid | None:
    """Lists by label, score, class or column, or one table beside some details about it."""
    parts = [(key, value) for key, value in document if isinstance(value, list)]
    lists = [(key, value) for key, value in parts if not isinstance(value, JsonObject)]
    if not parts or len(document) > 30:
        return None
    grid = None
    if lists and _are_groups(lists):
        parts = lists
        grid = grid_of(enumerate(([item, key] for key, items in lists for item in items), 1))
        grid.header = []
    elif len(parts) > 1 and known_names([key for key, _ in parts]) > len(parts) / 2:
        columns = [[cell for _, cell in v] if isinstance(v, JsonObject) else v for _, v in parts]
        if len(set(map(len, columns))) > 1 and not is_cut:
            raise TarazuError("The lists in the JSON object are not equally long.")
        grid = grid_of(enumerate(map(list, zip(*columns, strict=False)), 1))
        grid.header = [json_text(key) for key, _ in parts]
    elif len(lists) == 1 or len(parts) == 1:
        parts = lists or parts
        inner = parts[0][1]
        if not isinstance(inner, JsonObject):
            grid = grid_of(enumerate(inner, 1))
        elif known_names([key for key, _ in inner]) <= len(inner) / 2:
            grid = _grid_of_map(enumerate(inner, 1))
    if grid:
        grid.skipped += [Row(1, [json_text(key)]) for key, _ in document if key not in dict(parts)]
    return grid


def _are_groups(lists: list[tuple[str, Any]]) -> bool:
    """Whether each key is what the items of its list share, as in `{"-1": ["bad", "ugly"]}`."""
    if all(read_label(key) is not None for key, _ in lists):
        return True
    items = (item for _, items in lists for item in items)
    are_words = all(isinstance(item, str) and read_number(item) is None for item in items)
    return are_words and all(read_number(key) is not None or read_pos(key) for key, _ in lists)


def grid_of(items: Iterable[tuple[int, Any]]) -> Grid:
    columns: dict[str, int] = {}
    rows, size = [], 0
    for line, item in items:
        for record in _annotations(item) if isinstance(item, JsonObject) else [item]:
            if isinstance(record, JsonObject):
                cells = _cells(record, columns)
            else:
                cells = [json_text(cell) for cell in (item if isinstance(item, list) else [item])]
            rows.append(Row(line, cells))
            size += len(cells)
        if len(rows) % 1000 == 0:
            check_extent(len(rows), len(columns), size)
    could_have_header = not columns and any(len(row.cells) > 1 for row in rows[:1])
    return Grid(rows, header=None if could_have_header else [json_text(key) for key in columns])


def _cells(record: JsonObject, columns: dict[str, int]) -> list[str]:
    found = {}
    for key, value in _flat(record):
        if key not in columns:
            if "." in key and len(columns) >= _MOST_NESTED_COLUMNS:
                continue
            columns[key] = len(columns)
            check_extent(columns=len(columns))
        found[key] = json_text(value)
    return [found.get(key, "") for key in columns]


def _flat(record: JsonObject, path: str = "") -> Iterator[tuple[str, Any]]:
    """A value inside another object is named by its path, such as `data.text`."""
    for key, value in record:
        if isinstance(value, JsonObject):
            yield from _flat(value, f"{path}{key}.")
        else:
            yield path + key, value


def _annotations(record: JsonObject) -> list[JsonObject]:
    """A Label Studio task gives a row for each annotation, as in that tool's CSV export."""
    task = dict(record)
    given = task.get("annotations", task.get("completions"))
    if not isinstance(task.get("data"), JsonObject) or not isinstance(given, list):
        return [record]
    about = [("id", task.get("id")), *task["data"]]
    rows = []
    for annotation in map(_fields, given):
        if annotation.get("was_cancelled"):
            continue
        author = annotation.get("completed_by")
        row = JsonObject([*about, ("annotator", _fields(author).get("email", author))])
        row.append(("annotation_id", annotation.get("id")))
        results = annotation.get("result")
        for result in map(_fields, results if isinstance(results, list) else ()):
            value = _fields(result.get("value"))
            if answer := value.get("choices", value.get("rating", value.get("number"))):
                row.append((json_text(result.get("from_name", "label")), answer))
        rows.append(row)
    return rows or [JsonObject(about)]


def _fields(value: Any) -> dict[str, Any]:
    return dict(value) if isinstance(value, JsonObject) else {}


def json_text(value: Any) -> str:
    """A value as a cell. A list of one, as in doccano's `["positive"]`, is that one."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("\ufffd", value).strip()
    if isinstance(value, list | tuple):
        joined = ", ".join(map(json_text, value))
        return f"[{joined}]" if len(value) > 1 else joined
    return "" if value is None else str(value).lower()
