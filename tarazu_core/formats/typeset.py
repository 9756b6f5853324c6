"""A table of figures with merged cells, written for a spreadsheet or for a paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby
from textwrap import wrap
from typing import Any, NamedTuple

from tarazu_core.formats.writing import csv_chunks

ROWS_A_PAGE = 36
_LONGEST_LINE = 34  # a column with a longer text wraps
_SHORT_HEADING = 10
_SIZES = ((75, "small"), (88, "footnotesize"), (110, "scriptsize"))  # by the characters in a row
_is_number = re.compile(r"[-+−]?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d*)(\.\d+)?", re.ASCII).fullmatch
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    # After \\, a star or a bracket would be an option. Doubled marks would be ligatures.
    | {mark: f"{{{mark}}}" for mark in "*[]"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r'\texttt{"}'}
    | {"`": r"\textasciigrave{}", "–": "--", "−": "$-$", "≤": r"$\le$", "≥": r"$\ge$"}
    | {"α": r"$\alpha$", "κ": r"$\kappa$", "ρ": r"$\rho$", "†": r"$^\dagger$", "✓": r"$\surd$"}
)
_needs_unicode = re.compile("[ÐÞðþ]|[^\0-~À-ÿ±·‘’“”…—]").search
_LIGATURE = re.compile(r"(?<=[-–',])(?=[-–',])")


@dataclass(eq=False)
class Cell:
    """A merged cell stands in each place that it covers."""

    text: str = ""
    is_figure: bool = False
    is_bold: bool = False


Row = Sequence[Cell]


class Table(NamedTuple):
    caption: str
    head: Sequence[Row]
    body: Sequence[Row]


def csv_of(table: Table) -> Iterator[bytes]:
    """One row of headings, and figures that a spreadsheet reads as numbers."""
    header = [_joined(column) for column in zip(*table.head, strict=True)]
    rows = (
        [None if at and cell is row[at - 1] else _value(cell) for at, cell in enumerate(row)]
        for row in table.body
    )
    return csv_chunks(header or [""] * len(table.body[0]), rows)


def _joined(headings: Row) -> Any:
    cells = [cell for cell in dict.fromkeys(headings) if cell.text]
    return _value(cells[0]) if len(cells) == 1 else ": ".join(cell.text for cell in cells)


def _value(cell: Cell) -> str | Decimal | None:
    if cell.is_figure and _is_number(cell.text):
        return Decimal(cell.text.replace(",", "").replace("−", "-"))
    return None if cell.is_figure and cell.text == "–" else cell.text


def latex_of(table: Table) -> str:
    """A `table` environment that needs no package. A long table goes on over further pages."""
    pages = (table.body[at : at + ROWS_A_PAGE] for at in range(0, len(table.body), ROWS_A_PAGE))
    latex = "\\clearpage\n".join("\n".join([*_lines(table, rows), ""]) for rows in pages)
    if _needs_unicode(latex):
        return "% Compile with XeLaTeX or LuaLaTeX, in a font that has these letters.\n" + latex
    return latex


def _lines(table: Table, body: Sequence[Row]) -> Iterator[str]:
    kinds, widths = zip(*(_column(table.head, body, at) for at in range(len(body[0]))), strict=True)
    size = next((name for most, name in _SIZES if sum(widths) + 2 * len(widths) <= most), "tiny")
    yield r"\begin{table}[htbp]"
    yield rf"\caption{{{_escape(table.caption)}}}"
    yield rf"\smallskip\centering\{size}\setlength{{\tabcolsep}}{{3pt}}"
    yield rf"\begin{{tabular}}{{{''.join(kinds)}}}"
    for part in filter(None, (table.head, body)):
        yield r"\hline"
        for above, row in zip([(), *part], part, strict=False):
            yield " & ".join(_cells(row, above, part is table.head)) + r" \\"
    yield from (r"\hline", r"\end{tabular}", r"\end{table}")


def _column(head: Sequence[Row], body: Sequence[Row], at: int) -> tuple[str, int]:
    """Its alignment, and its width in characters."""
    texts = [row[at].text for row in body if row.count(row[at]) == 1]
    texts += [line for row in head if row.count(row[at]) == 1 for line in _heading(row[at].text)]
    width = max(map(len, texts), default=0)
    if width > _LONGEST_LINE:
        return f"p{{{_LONGEST_LINE // 2}em}}", _LONGEST_LINE
    return "r" if any(row[at].is_figure for row in body) else "l", width


def _heading(text: str) -> list[str]:
    """Its lines: a long heading takes two or three."""
    width = max(len(text) * 2 // 3, _SHORT_HEADING)
    return wrap(text, width, break_long_words=False, break_on_hyphens=False)


def _cells(row: Row, above: Row, are_headings: bool) -> Iterator[str]:
    for cell, places in groupby(row):
        text, span = "" if cell in above else _escape(cell.text), len(list(places))
        if text and are_headings and span == 1 and len(lines := _heading(cell.text)) > 1:
            text = r"\shortstack{" + r"\\".join(map(_escape, lines)) + "}"
        text = rf"\textbf{{{text}}}" if cell.is_bold and text else text
        kind = f"p{{{5 * span}em}}" if len(cell.text) > 12 * span else "c"
        yield rf"\multicolumn{{{span}}}{{{kind}}}{{{text}}}" if span > 1 else text


def _escape(text: str) -> str:
    text = "".join(letter if letter >= " " and letter != "\x7f" else " " for letter in text)
    return "{}".join(part.translate(_LATEX) for part in _LIGATURE.split(text))
