"""Rows from CSV, TSV and plain lists."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from tarazu_core.formats.headings import known_names
from tarazu_core.formats.refusals import MAX_BYTES, MAX_COLUMNS, check_extent
from tarazu_core.formats.rows import Grid, Row
from tarazu_core.formats.values import is_score, read_number
from tarazu_core.formats.word_classes import read_pos
from tarazu_core.formats.writing import unguard

csv.field_size_limit(MAX_BYTES)

# In order of trust: a file with semicolons may well have a decimal comma on each line.
MARKS = ("\t", ";", ",", "|", "؛", "،")
_WEAK_MARKS = (":", "=")  # common inside words and emoticons too
_QUOTED = re.compile(r'"[^"\t]*"')
# A mark and then a space: `#happy` and `;)` are words.
_COMMENT = re.compile(r"(?:#+|;+|//+)(?: |$)|(?:!+|%+) (?![-+]?[\d.]+$)|```\w*$")
_COMMENT_MARKS = "#;/!%"
_PADDING = 20  # so many empty cells at the end of a row are a spreadsheet's unused columns
_EXCEL_HINT = re.compile(r'"?sep=([^"\w])"?[,;\t]*', re.IGNORECASE)
_SAMPLE = 500


def read_delimited(text: str, name: str, separator: str | None = None) -> Grid:
    lines = _without_padding([line.rstrip(" ") for line in text.split("\n")])
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        separator, lines[0] = separator or hint[1], ""
    comments = _take_opening_comments(lines)
    long_records = _long_records(lines)
    sample = _sample(long_records or lines)
    if not sample:
        return Grid([], comments)
    separator = separator or _find_separator(sample, name)
    if separator:
        check_extent(cells=sum(line.count(separator) for line in lines))
    later = _later_comments(lines, separator)
    if separator is None and (split := _splitter_at_spaces(sample)):
        found = (Row(at, split(line)) for at, line in enumerate(lines, 1))
        grid = Grid(list(found), comments)
    else:
        splitter = _Splitter(lines, sample, separator, name, has_long_cells=bool(long_records))
        grid = Grid(list(splitter.rows()), comments, separator)
    _move_comments(grid, later)
    return grid


def _without_padding(lines: list[str]) -> list[str]:
    """Take off the empty columns that all rows end in, before they cost anything."""
    for mark in ",;\t":
        ends = (len(line) - len(line.rstrip(mark)) for line in lines[:_SAMPLE])
        if padded := [count for count in ends if count >= _PADDING]:
            padding = mark * (min(padded) - 1)
            return [line.removesuffix(padding) for line in lines]
    return lines


def _take_opening_comments(lines: list[str]) -> list[Row]:
    """The opening block of comments. Inside it, prose needs no space after the block's mark."""
    comments: list[Row] = []
    mark = ""
    for at, line in enumerate(lines):
        goes_on = mark and line.startswith(mark) and len(line.split()) > 3 and "\t" not in line
        if goes_on or _COMMENT.match(line):
            comments.append(Row(at + 1, [line]))
            mark, lines[at] = line[0], ""
        elif line.strip():
            break
        else:
            mark = ""
    return comments


def _sample(lines: list[str]) -> list[str]:
    """The first lines, and more from all through the file."""
    spread = lines[:_SAMPLE] + lines[_SAMPLE :: len(lines) // _SAMPLE + 1]
    return [line[:5000] for line in spread if line.strip(" \t,;") and not _COMMENT.match(line)]


def _long_records(lines: list[str]) -> list[str] | None:
    """The first records, each cut to one line, if most lines are the insides of quoted cells."""
    for mark in ",;\t":
        ended = (f"{line}\n" for line in islice(lines, 10 * _SAMPLE))
        reader, records = csv.reader(ended, delimiter=mark, strict=True), []
        with suppress(csv.Error):
            for cells in islice(filter(any, reader), _SAMPLE):
                records.append(cells)  # one by one, since the last may be cut off
        breaks = ["".join(cells).count("\n") for cells in records if len(cells) > 1]
        if sum(map(bool, breaks)) > 1 and sum(breaks) >= len(records) / 2:
            return [
                mark.join("x" if "\n" in cell or mark in cell else cell for cell in cells)
                for cells in records
            ]
    return None


def _later_comments(lines: list[str], separator: str | None) -> set[int]:
    return {
        at
        for at, line in enumerate(lines, 1)
        if line[:1] in _COMMENT_MARKS + "`"
        and len(line) > 1
        and _COMMENT.match(line)
        and not (separator and separator in line)
    }


def _move_comments(grid: Grid, later: set[int]) -> None:
    """Set later comments aside, and take up a header that was written as a comment."""
    if grid.skipped and grid.separator:
        line, (comment,) = grid.skipped[-1]
        names = [name.strip() for name in comment.lstrip(_COMMENT_MARKS).split(grid.separator)]
        first = next((row.cells for row in grid.rows if any(row.cells)), [])
        if known_names(names) >= 2 and len(names) == len(first) and not known_names(first):
            grid.rows.insert(0, Row(line, names))
            grid.skipped.pop()
    if later:
        grid.skipped += [row for row in grid.rows if row.line in later]
        grid.rows = [row for row in grid.rows if row.line not in later]


def _find_separator(lines: Sequence[str], name: str) -> str | None:
    """The separator of these sample lines, or None if they have one column or only spaces.

    Dialect sniffers would split a word list on a letter.
    """
    for line in lines[:3]:
        for mark in MARKS:
            if known_names(line.replace('"', "").split(mark)) >= 2 and mark in lines[-1]:
                return mark
    bare = [_QUOTED.sub("x", line).replace("://", "x") for line in lines]
    shares = {mark: _regularity(bare, mark) for mark in MARKS + _WEAK_MARKS}
    for mark, share in shares.items():
        if share >= max(0.9 if mark in _WEAK_MARKS else 0.6, 0.75 * max(shares.values())):
            return mark
    if name.lower().endswith(".csv") and sum("," in line for line in bare) >= 0.6 * len(bare):
        return ","
    if not any("\t" in line for line in lines) and _splitter_at_spaces(lines):
        return None
    return next((mark for mark in MARKS if _divides_some(bare, mark)), None)


def _regularity(lines: Sequence[str], mark: str) -> float:
    """The share of lines that the mark divides alike."""
    divided = (line for line in lines if mark in (line[1:-1] if mark in _WEAK_MARKS else line))
    counts = Counter(line.count(mark) for line in divided)
    alike = counts.total() if mark == "\t" else max(counts.values(), default=0)
    return alike / len(lines)


def _divides_some(lines: Sequence[str], mark: str) -> bool:
    """Whether the lines that have the mark are rows, in a file where many have only a word."""
    rows = [[cell.strip() for cell in line.split(mark)] for line in lines if mark in line.strip()]
    if not rows:
        return False
    if mark == "\t" or (mark in lines[0] and known_names(rows[0]) >= 2):
        return True
    valued = sum(not row[0].isdigit() and any(map(_is_value, row[1:])) for row in rows)
    return valued >= 0.6 * len(rows)


def _is_value(cell: str) -> bool:
    return is_score(cell) or bool(read_pos(cell))


def _splitter_at_spaces(lines: Sequence[str]) -> Callable[[str], list[str]] | None:
    """How to split lines such as `well done 3` or `120 good`, whose words may hold spaces too."""
    shapes = Counter(_values_around(line.split()) for line in lines)
    (before, after), count = shapes.most_common(1)[0]
    if before + after == 0 or count < 0.6 * len(lines):
        return None

    def split(line: str) -> list[str]:
        parts = line.split()
        end = len(parts) - after
        if end <= before:
            return [""] * before + [line.strip()]
        return [*parts[:before], " ".join(parts[before:end]), *parts[end:]]

    return split


def _values_around(parts: list[str]) -> tuple[int, int]:
    before = int(len(parts) > 1 and read_number(parts[0].rstrip(")۔")) is not None)
    after = 0
    while before + after + 1 < len(parts) and _is_value(parts[-1 - after]):
        after += 1
    return before, after


class _Splitter:
    """CSV quoting where it is well formed. Any other quotation mark is part of the text."""

    def __init__(
        self, lines: list[str], sample: list[str], mark: str | None, name: str, has_long_cells: bool
    ) -> None:
        self.lines = lines
        self.has_long_cells = has_long_cells
        self.mark = mark or "\0"  # no line holds one
        self.is_csv = name.lower().endswith(".csv") or mark in (",", ";")
        self.marks_a_line = Counter(line.count(self.mark) for line in sample).most_common(1)[0][0]
        self.searched = 0  # in vain, for a closing mark; searching again would take quadratic time
        self.quoting = self.is_csv or self._mostly_well_quoted()

    def rows(self) -> Iterator[Row]:
        """It blanks each line that it has read, which frees the memory for the rows."""
        resume = self.searched = 0
        trimmed = lru_cache(1024)(str.strip)  # the rows then share their repeated cells
        for at, line in enumerate(self.lines):
            if at < resume:
                continue
            if self.quoting and '"' in line and (record := self._quoted_record(at)):
                cells, resume = record
            else:
                cells = line.split(self.mark, MAX_COLUMNS)
            if len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:]):
                check_extent(columns=len(cells))
            if self.is_csv and "'" in line:
                cells = [unguard(cell) for cell in cells]
            self.lines[at] = ""
            yield Row(at + 1, [trimmed(cell) for cell in cells])

    def _quoted_record(self, at: int) -> tuple[list[str], int] | None:
        """The cells of the record that starts on this line, and the line after it."""
        last = at + 1 if at < self.searched else len(self.lines)
        rest = (self.lines[index] + "\n" for index in range(at, last))
        reader = csv.reader(rest, delimiter=self.mark, strict=True, skipinitialspace=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        end = at + reader.line_num
        if cells and not (end > at + 1 and self._are_rows(self.lines[at:end])):
            return cells, end
        if reader.line_num > _SAMPLE:
            self.searched = end
        return None

    def _are_rows(self, lines: list[str]) -> bool:
        """Whether two stray quotation marks only seem to make one cell of these lines."""
        filled = [line for line in lines if line]
        if sum(line.count(self.mark) == self.marks_a_line for line in filled) < 0.8 * len(filled):
            return False
        first = lines[0].split(self.mark)
        has_score = any(map(is_score, first[1:]))
        is_too_long = len(filled) > 10 and not self.has_long_cells
        return not self.is_csv or '"' in first or has_score or is_too_long

    def _mostly_well_quoted(self) -> bool:
        """Spreadsheets quote the cells of a TSV file as in CSV; scripts leave them as they are."""
        balance = resume = 0
        for at, line in enumerate(self.lines):
            if at >= resume and '"' in line and '"' not in line.split(self.mark):
                record = self._quoted_record(at)
                if record and record[0] != line.split(self.mark):
                    balance, resume = balance + 1, record[1]
                else:
                    balance -= 1
        return balance > 0
