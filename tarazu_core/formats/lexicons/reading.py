"""A lexicon file as candidates, with an account of every row that is not one."""

import math
import re
from dataclasses import dataclass, field

from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.folding import Scale, read_scale
from tarazu_core.formats.lexicons.columns import choose_columns
from tarazu_core.formats.lexicons.options import Options
from tarazu_core.formats.lexicons.scores import SIGNS, Score, read_scores
from tarazu_core.formats.lexicons.shapes import recognise
from tarazu_core.formats.refusals import Unsettled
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


@dataclass
class Reading:
    table: Table
    format: str
    columns: dict[str, int]
    scale: Scale | None
    polarity: str
    unused: list[int]
    candidates: list[Candidate] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)


def open_table(data: bytes, name: str, options: Options) -> Table:
    return read_table(
        data,
        name,
        options.encoding or None,
        sheet=options.sheet or None,
        separator=_separator(options.separator),
        header={"yes": True, "no": False}.get(options.header),
    )


def _separator(typed: str) -> str | None:
    mark = {"tab": "\t", "\\t": "\t", "space": " ", "none": "\0"}.get(typed.lower(), typed)
    if len(mark) > 1 or mark in ('"', "\n", "\r"):
        raise TarazuError(f"“{typed}” cannot separate columns. Give one character, tab or none.")
    return mark or None


def read_lexicon(table: Table, options: Options) -> Reading:
    _check_is_divided(table)
    _check_is_one_list(table)
    shape = recognise(table)
    columns = choose_columns(shape, options)
    scale = read_scale(options.scale) if options.scale else None
    if columns.get("score") == shape.columns.get("score"):
        scale = scale or shape.scale
    polarity = options.polarity or shape.polarity
    unused = sorted(set(range(table.width)) - {*columns.values(), *shape.sources})
    reading = Reading(shape.table, shape.name, columns, scale, polarity, unused)
    rows = _well_formed_rows(reading)

    at = columns.get("score")
    column = [(line, "" if at is None else cells[at]) for line, cells in rows]
    scores, reading.scale = read_scores(column, scale, SIGNS[polarity])
    for row, (_line, cell) in zip(rows, column, strict=True):
        outcome = _candidate(row, columns, scores[cell])
        if isinstance(outcome, Candidate):
            reading.candidates.append(outcome)
        else:
            reading.rejected.append(Rejection(row.line, outcome, row.cells))
    _check_signs(reading)
    reading.rejected.sort(key=lambda row: row.line)
    if not reading.candidates:
        nothing = Rejection(1, "There is no word.")
        first = reading.rejected[0] if reading.rejected else nothing
        raise TarazuError(f"No row can be used. Line {first.line}: {first.reason}")
    return reading


def _well_formed_rows(reading: Reading) -> list[Row]:
    table, columns = reading.table, reading.columns
    totals = table.rows[-1] if table.rows and _ends_in_totals(table, columns) else None
    rows = []
    for row in table.rows:
        fault = "This row adds up the others." if row is totals else _fault(row, table, columns)
        if fault:
            reading.rejected.append(Rejection(row.line, fault, row.cells))
        else:
            rows.append(row)
    return rows


def _fault(row: Row, table: Table, columns: dict[str, int]) -> str:
    cells, word = row.cells, row.cells[columns["word"]]
    if len(cells) > table.width:
        return (
            f"The row has {len(cells)} cell and the table {table.width}. Put a cell that holds "
            "the separator in quotation marks."
            if len(cells) == 1
            else f"The row has {len(cells)} cells and the table {table.width}. Put a cell that "
            "holds the separator in quotation marks."
        )
    if not word:
        return "There is no word."
    if word[0] == "#" and _SPREADSHEET_ERROR.fullmatch(word):
        return f"The spreadsheet took the word for a formula and left {word} in its place."
    if "score" in columns and not cells[columns["score"]] and _holds_its_score(word, cells):
        return "The score is in the word's cell: the separator between them is missing."
    if "?" in word and _has_lost_letters(word, table.encoding):
        return "The letters were lost when the file was saved. Save it as CSV UTF-8 or xlsx."
    if cells == table.header:
        return "This row repeats the column names."
    return ""


def _has_lost_letters(word: str, encoding: str) -> bool:
    is_code_page = encoding.startswith(("Windows", "cp"))
    return bool(_LOST_LETTERS.search(word) or (is_code_page and _LOST_IN_A_CODE_PAGE.search(word)))


def _check_is_divided(table: Table) -> None:
    """CSV text pasted into a spreadsheet stays in its first column."""
    cells = table.sample(0) if table.sheet and table.width == 1 else []
    if sum(_holds_its_score(cell, [cell]) for cell in cells) > 0.6 * len(cells):
        raise TarazuError(
            f"Words and scores share one column, as in “{cells[-1][:40]}”. Divide it with "
            "Text to Columns in your spreadsheet, and save it again."
        )


def _check_is_one_list(table: Table) -> None:
    for line, cells in table.rows[1:] if table.width == 1 else ():
        if _SECTION.fullmatch(cells[0]):
            raise TarazuError(
                f"“{cells[0]}” on line {line} starts another list. Save each list as a "
                "file of its own and give its polarity, or put each word's label in a "
                "second column."
            )


def _check_signs(reading: Reading) -> None:
    """Strengths whose sign stands in another column would make every word positive."""
    if not reading.unused or any((word.folded or 0) < 0 for word in reading.candidates):
        return
    positive = {word.line for word in reading.candidates if word.folded}
    for line, cells in reading.table.rows:
        for at in reading.unused if line in positive else ():
            if plain(cells[at]) in ("negative", "neg", "منفی"):
                raise Unsettled(
                    (
                        f"Line {line} would be positive, but {reading.table.describe(at)} "
                        "calls it negative. Choose that column as the score, or give the "
                        "strengths their signs."
                    ),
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
