"""Rows from CSV, TSV and plain lists."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from tarazu_core.formats.headings import known_names
from tarazu_core.formats.refusals import MAX_BYTES, check_extent
from tarazu_core.formats.rows import Grid, Row
from tarazu_core.formats.separators import find_separator, splitter_at_spaces
from tarazu_core.formats.values import read_label, read_number
from tarazu_core.formats.writing import unguard

csv.field_size_limit(MAX_BYTES)

# A mark and then a space: `#happy` and `;)` are words.
_COMMENT = re.compile(r"(?:#+|;+|//+)(?: |$)|```\w*$")
_EXCEL_HINT = re.compile(r'"?sep=([^"\w])"?[,;\t]*', re.IGNORECASE)
_SAMPLE = 500


def read_delimited(text: str, name: str, separator: str | None = None) -> Grid:
    check_extent(text.count("\n"))
    lines = [line.rstrip(" ") for line in text.split("\n")]
    if hint := _EXCEL_HINT.fullmatch(lines[0]):
        separator, lines[0] = separator or hint[1], ""
    comments = _take_opening_comments(lines)
    sample = _sample(lines)
    if not sample:
        return Grid([], comments)
    separator = separator or find_separator(sample, name)
    if separator is None and (split := splitter_at_spaces(sample)):
        found = (Row(at, split(line)) for at, line in enumerate(lines, 1))
        grid = Grid(list(found), comments)
    else:
        grid = Grid(list(_Splitter(lines, sample, separator, name).rows()), comments, separator)
    _move_comments(grid, lines)
    return grid


def _take_opening_comments(lines: list[str]) -> list[Row]:
    comments = []
    for at, line in enumerate(lines):
        if _COMMENT.match(line):
            comments.append(Row(at + 1, [line]))
            lines[at] = ""
        elif line.strip():
            break
    return comments


def _sample(lines: list[str]) -> list[str]:
    """The first lines, and more from all through the file."""
    spread = lines[:_SAMPLE] + lines[_SAMPLE :: len(lines) // _SAMPLE + 1]
    return [line[:5000] for line in spread if line.strip(" \t,;") and not _COMMENT.match(line)]


def _move_comments(grid: Grid, lines: list[str]) -> None:
    """Set later comments aside, and take up a header that was written as a comment."""
    if grid.skipped and grid.separator:
        line, (comment,) = grid.skipped[-1]
        names = [name.strip() for name in comment.lstrip("#;/").split(grid.separator)]
        first = next((row.cells for row in grid.rows if any(row.cells)), [])
        if known_names(names) >= 2 and len(names) == len(first) and not known_names(first):
            grid.rows.insert(0, Row(line, names))
            grid.skipped.pop()
    later = {
        at
        for at, line in enumerate(lines, 1)
        if line[:1] in "#;/`"
        and len(line) > 1
        and _COMMENT.match(line)
        and not (grid.separator and grid.separator in line)
    }
    if later:
        grid.skipped += [row for row in grid.rows if row.line in later]
        grid.rows = [row for row in grid.rows if row.line not in later]


class _Splitter:
    """CSV quoting where it is well formed. Any other quotation mark is part of the text."""

    def __init__(self, lines: list[str], sample: list[str], mark: str | None, name: str) -> None:
        self.lines = lines
        self.mark = mark or "\0"  # no line holds one
        self.is_csv = name.lower().endswith(".csv") or mark in (",", ";")
        self.marks_a_line = Counter(line.count(self.mark) for line in sample).most_common(1)[0][0]
        self.searched = 0  # in vain, for a closing mark; searching again would take quadratic time
        self.quoting = self.is_csv or self._mostly_well_quoted()

    def rows(self) -> Iterator[Row]:
        resume = self.searched = 0
        for at, line in enumerate(self.lines):
            if at < resume:
                continue
            if self.quoting and '"' in line and (record := self._quoted_record(at)):
                cells, resume = record
            else:
                cells = line.split(self.mark)
            if self.is_csv and "'" in line:
                cells = [unguard(cell) for cell in cells]
            yield Row(at + 1, [cell.strip() for cell in cells])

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
        has_score = any((read_number(cell), read_label(cell)) != (None, None) for cell in first[1:])
        return not self.is_csv or '"' in first or has_score or len(filled) > 10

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
