"""What every kind of file is read into."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tarazu_core.formats.headings import meaning_of, simple_name
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.values import plain, read_count


class Row(NamedTuple):
    line: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]  # trimmed


@dataclass
class Grid:
    """Rows as they stand in the file, before titles and the header are told from data."""

    rows: list[Row]
    skipped: list[Row] = field(default_factory=list)
    separator: str | None = None
    header: list[str] | None = None  # where the format itself names the columns


@dataclass
class Table:
    """Every row has at least `width` cells. One with more did not fit the table: reject it."""

    header: list[str] | None
    rows: list[Row]
    width: int
    skipped: list[Row] = field(default_factory=list)  # titles and comments
    encoding: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)  # all that hold anything

    def column(self, wanted: str | int, option: str = "column") -> int:
        """The index of the column with this name, or with this number counted from 1."""
        for form in (str, plain, simple_name):
            name = form(str(wanted).strip())
            found = [at for at, cell in enumerate(self.header or ()) if form(cell) == name]
            if name and len(found) == 1 and not name.isdigit():
                return found[0]
        number = read_count(str(wanted))
        if number and number <= self.width:
            return number - 1
        raise Unsettled(
            f"There is no single column “{wanted}” among {self.describe(*range(self.width))}.",
            option,
        )

    def columns_meaning(self, *meanings: str) -> list[int]:
        """The columns whose names mean "word", "score", "text" and so on, in any known wording."""
        return [at for at, name in enumerate(self.header or ()) if meaning_of(name) in meanings]

    def sample(self, column: int, size: int = 300) -> list[str]:
        """Filled cells from all through a column."""
        rows = self.rows[:: len(self.rows) // (10 * size) + 1]
        filled = [cell for _, cells in rows if (cell := cells[column])]
        if len(filled) < 30:
            filled = [cell for _, cells in self.rows if (cell := cells[column])]
        return filled[:: len(filled) // size + 1]

    def describe(self, *columns: int) -> str:
        """Columns as a message names them: by number, with their name or first value."""
        described = []
        for at in columns[:12]:
            name = self.header[at] if self.header else ""
            shown = name or next((cells[at] for _, cells in self.rows if cells[at]), "")
            described.append(f"column {at + 1} (“{shown[:30]}”)")
        return ", ".join(described)
