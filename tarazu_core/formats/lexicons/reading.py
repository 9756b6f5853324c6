"""A lexicon file as candidates, with an account of every row that is not one."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.folding import Scale, read_scale
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.lexicons.columns import choose_columns
from tarazu_core.formats.lexicons.merging import LONGEST_TYPED, spelling_fault
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.published import recognise
from tarazu_core.formats.lexicons.scores import SIGNS, Score, read_scores
from tarazu_core.formats.refusals import Unsettled, check_rejected, name_of, read_within_limit
from tarazu_core.formats.rows import Row, Table
from tarazu_core.formats.tables import read_table
from tarazu_core.formats.values import is_missing, plain, read_count, read_label, read_number
from tarazu_core.formats.word_classes import read_pos

_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|N/A|(VALUE|REF|NUM|NULL|DIV/0|SPILL|CALC)!)")
_LOST_LETTERS = re.compile(r"\?[\u0600-\u06ff]")
_LOST_IN_A_CODE_PAGE = re.compile(r"^\?\?[? ]*$|[\u0600-\u06ff]\?")  # else they may be meant
_SECTION = re.compile(r"\W*(positive|negative|neutral) words\W*", re.IGNORECASE)
_UNCONFIRMED = ("suggested", "flagged")  # as our own exports say it
_TOTALS = ("total", "sum", "grand total", "کل", "میزان")
_IS_TOTAL, _IS_HEADER = _NO_DATA = (
    "This row adds up the others.",
    "This row repeats the column names.",
)
_NO_WORD = re.compile(
    r"""^[-+]?\d[-\d\s.,:/TZ]*$  # a number or a date
    | ://|^www\.|\w@\w+\.\w  # an address
    | </?\w[^<>]*>|\w=\w|":  # markup
    | \t|\w[~:|,;^]+\s?[-+]?\d  # a row that was not divided
    | ^(?:\S+\s+){8}  # a sentence""",
    re.VERBOSE,
)
_KEPT_ROWS = 200


@dataclass
class Reading:
    table: Table
    format: str
    columns: dict[str, int]
    scale: Scale | None
    polarity: str
    unused: list[int]
    own_width: int  # later columns were worked out from the file's own
    candidates: list[Candidate] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    unknown_pos: list[str] = field(default_factory=list)  # the commonest first

    def reject(self, row: Row, reason: str) -> None:
        cells = [cell[:LONGEST_TYPED] for cell in row.cells]
        self.rejected.append(Rejection(row.line, reason, cells))


def read_path(path: Path | str, **options: Any) -> Reading:
    """Any lexicon file on disk. The keywords are the fields of `LexiconOptions`."""
    path = Path(path)
    return read_file(read_within_limit(path), name_of(path), LexiconOptions(**options))


def read_file(data: bytes, name: str, options: LexiconOptions) -> Reading:
    return read_lexicon(read_table(data, name, options), options, uses_up=True)


def read_lexicon(table: Table, options: LexiconOptions, *, uses_up: bool = False) -> Reading:
    """Where the reading is doubtful, this raises `Unsettled` with the option that settles it.

    With `uses_up`, the table gives up its later rows, so that each is freed as its word is made.
    """
    _check_is_one_list(table)
    shape = recognise(table, options)
    columns = choose_columns(shape, options)
    is_our_export = {"word", "status", "origin"} <= set(table.header or ())
    if not options.word_column and not is_our_export:
        _check_are_words(shape.table, columns["word"])
    scale = read_scale(options.scale) if options.scale else None
    if columns.get("score") == shape.columns.get("score"):
        scale = scale or shape.scale
    polarity = options.polarity or shape.polarity
    unused = sorted(set(range(shape.table.width)) - {*columns.values(), *shape.sources})
    unused = [at for at in unused if at < table.width and shape.table.sample(at)]
    reading = Reading(shape.table, shape.name, columns, scale, polarity, unused, table.width)
    called_negative, rows = _called_negative(reading), _well_formed_rows(reading)
    reading.table = replace(shape.table, rows=shape.table.rows[:_KEPT_ROWS])
    if uses_up:
        del table.rows[_KEPT_ROWS:], shape.table.rows[_KEPT_ROWS:]
    _read_rows(reading, rows, options, is_own=is_our_export or bool(shape.sources))
    _check_signs(reading, called_negative)
    reading.rejected.sort(key=lambda row: row.line)
    if not reading.candidates:
        nothing = Rejection(1, "There is no word.")
        first = reading.rejected[0] if reading.rejected else nothing
        raise TarazuError(f"No row can be used. Line {first.line}: {first.reason}")
    if not options.skip_rejected:
        bad = [(row.line, row.reason) for row in reading.rejected if row.reason not in _NO_DATA]
        check_rejected(bad, len(reading.candidates) + len(reading.rejected))
    return reading


def _read_rows(reading: Reading, rows: list[Row], options: LexiconOptions, *, is_own: bool) -> None:
    """It empties `rows`."""
    columns = reading.columns
    at, header = columns.get("score"), reading.table.header or []
    name = simple_name(header[at]) if header and at is not None else ""
    scores, reading.scale = read_scores(
        rows,
        at,
        reading.scale,
        SIGNS[reading.polarity],
        labels=options.labels,
        is_class=name.endswith(("label", "class", "category")),
        is_own=is_own,
    )
    if "pos" in columns:
        tags = Counter(cells[columns["pos"]] for _, cells in rows)
        reading.unknown_pos = [
            tag for tag, _ in tags.most_common() if tag and read_pos(tag) is None
        ]
    rows.reverse()
    while rows:
        row = rows.pop()
        outcome = _candidate(row, columns, scores["" if at is None else row.cells[at]])
        if isinstance(outcome, Candidate):
            reading.candidates.append(outcome)
        else:
            reading.reject(row, outcome)


def _well_formed_rows(reading: Reading) -> list[Row]:
    table, columns = reading.table, reading.columns
    totals = table.rows[-1] if table.rows and _ends_in_totals(table, columns) else None
    rows = []
    for row in table.rows:
        fault = _IS_TOTAL if row is totals else _fault(row, table, columns)
        if fault:
            reading.reject(row, fault)
        else:
            rows.append(row)
    return rows


def _fault(row: Row, table: Table, columns: dict[str, int]) -> str:
    cells, word = row.cells, row.cells[columns["word"]]
    if len(cells) > table.width:
        return (
            f"The row has {len(cells)} cells and the table {table.width}. Put a cell that holds "
            "the separator in quotation marks."
        )
    if fault := spelling_fault(word):
        return fault
    if word[0] == "#" and _SPREADSHEET_ERROR.fullmatch(word):
        return f"The spreadsheet took the word for a formula and left {word} in its place."
    if "score" in columns and not cells[columns["score"]] and _holds_its_score(word, cells):
        return "The score is in the word's cell: the separator between them is missing."
    if "?" in word and _has_lost_letters(word, table.encoding):
        return "The letters were lost when the file was saved. Save it as CSV UTF-8 or xlsx."
    if cells == table.header:
        return _IS_HEADER
    return ""


def _has_lost_letters(word: str, encoding: str) -> bool:
    is_code_page = encoding.startswith(("Windows", "cp"))
    return bool(_LOST_LETTERS.search(word) or (is_code_page and _LOST_IN_A_CODE_PAGE.search(word)))


def _check_are_words(table: Table, column: int) -> None:
    """A wrong column, separator or kind of file gives “words” that are plainly not words."""
    cells = [cell[:LONGEST_TYPED] for cell in table.sample(column)]
    is_alone = table.width == 1
    odd = [c for c in cells if _NO_WORD.search(c) or (is_alone and _holds_its_score(c, [c]))]
    if len(odd) > len(cells) / 2:
        advice = "Name the separator, if the columns were not divided. "
        if table.sheet:
            advice = "If words and scores share one column, divide it with Text to Columns. "
        raise Unsettled(
            f"Most cells of {table.describe(column)} do not look like words: “{odd[-1][:60]}”. "
            f"{advice if is_alone else ''}Choose the column of words, even if it is this one.",
            "word-column",
        )


def _check_is_one_list(table: Table) -> None:
    for line, cells in table.rows[1:] if table.width == 1 else ():
        if _SECTION.fullmatch(cells[0]):
            raise TarazuError(
                f"“{cells[0]}” on line {line} starts another list. Save each list as a "
                "file of its own and give its polarity, or put each word's label in a "
                "second column."
            )


def _called_negative(reading: Reading) -> dict[int, int]:
    """The lines that a column other than the score calls negative, each with that column."""
    others = reading.unused + [at for role, at in reading.columns.items() if role == "label"]
    return {
        line: at
        for at in reversed(others)
        for line, cells in reading.table.rows
        if len(cells[at]) > 1 and (read_label(cells[at]) or 0) < 0
    }


def _check_signs(reading: Reading, called_negative: dict[int, int]) -> None:
    """Strengths whose sign stands in another column would make every word positive."""
    if not called_negative or any((word.folded or 0) < 0 for word in reading.candidates):
        return
    for word in reading.candidates:
        if word.folded and word.line in called_negative:
            raise Unsettled(
                f"Line {word.line} would be positive, but "
                f"{reading.table.describe(called_negative[word.line])} calls it negative. Choose "
                "that column as the score, or give the strengths their signs.",
                "score-column",
            )


def _holds_its_score(word: str, cells: list[str]) -> bool:
    *rest, last = re.split(r"[\s,;]+", word)
    is_score = read_number(last) is not None or (len(last) > 2 and read_label(last) is not None)
    return bool(rest) and is_score and sum(map(bool, cells)) == 1


def _ends_in_totals(table: Table, columns: dict[str, int]) -> bool:
    *rows, last = table.rows
    if len(rows) < 2 or not any(plain(cell) in _TOTALS for cell in last.cells):
        return False
    for role, read in (("frequency", read_count), ("score", read_number)):
        if role in columns and (total := read(last.cells[columns[role]])) is not None:
            column = (read(cells[columns[role]]) or 0 for _, cells in rows)
            return math.isclose(total, sum(column), abs_tol=1e-6)
    return False


def _candidate(row: Row, columns: dict[str, int], score: Score) -> Candidate | str:
    """The row's word, or why it cannot be used."""
    if score.fault:
        return score.fault
    cells = row.cells
    word = Candidate(
        cells[columns["word"]], raw=score.raw, scaled=score.scaled, folded=score.folded
    )
    word.line = row.line
    if "label" in columns and read_label(cells[columns["label"]]) == 0:
        word.raw, word.scaled, word.folded = word.raw or 0.0, 0.0, 0
    if "pos" in columns:
        word.pos = read_pos(cells[columns["pos"]]) or ""
    if "frequency" in columns and not is_missing(cell := cells[columns["frequency"]]):
        word.frequency = read_count(cell)
        if word.frequency is None:
            return f"“{cell[:40]}” is not a frequency."
    if "example" in columns and cells[columns["example"]]:
        word.examples = [cells[columns["example"]]]
    if "status" in columns:
        word.unconfirmed = cells[columns["status"]] in _UNCONFIRMED
    for role in ("sense", "gloss", "note"):
        if role in columns:
            setattr(word, role, cells[columns[role]])
    return word
