"""Which column of a table holds the texts, and which their labels."""

from collections.abc import Callable

from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.labels import class_of
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.rows import Table
from tarazu_core.formats.tables import is_numbering
from tarazu_core.formats.values import read_label, read_number

MOST_NUMERIC_LABELS = 11  # a scale of 0 to 10
_ABOUT_LABELLING = ("id", "annotator", "annotation_id", "lead_time")  # Label Studio's columns
TEXT_NAMES = {"message", "content", "body", "post", "comment", "texts", "tweets", "reviews"}


def label_column(table: Table, wanted: str = "") -> int:
    if wanted:
        return table.column(wanted, "label-column")
    if table.width < 2:
        raise TarazuError("The file has one column. Each text needs its label in a second one.")
    everything = list(range(table.width))
    named = table.columns_meaning("score", "class")
    words = [at for at in everything if _mostly(table, at, class_of)]
    about_people = [at for at, name in enumerate(table.header or ()) if name in _ABOUT_LABELLING]
    numbers = [at for at in everything if at not in about_people and _holds_a_scale(table, at)]
    named_labels = [at for at in named if at in words] or [at for at in named if at in numbers]
    if len(words) > 1:  # a stray label in a spare column does not count
        words = [at for at in words if len(table.sample(at)) > len(table.rows[:300]) / 10] or words
    found = named_labels or words or named or numbers
    if len(found) != 1:
        choices = table.describe(*(found or everything))
        raise Unsettled(f"Choose the column of labels among {choices}.", "label-column")
    return found[0]


def has_label_for_heading(table: Table, column: int) -> bool:
    """Whether a first text labelled `pos` was taken for the names of the columns."""
    is_label = table.header is not None and read_label(table.header[column]) is not None
    return is_label and _mostly(table, column, read_label)


def text_column(table: Table, wanted: str = "", besides: int | None = None) -> int:
    if wanted:
        return table.column(wanted, "text-column")
    others = [at for at in range(table.width) if at != besides]
    named = [at for at in table.columns_meaning("text") if at in others]
    names = [simple_name(name) for name in table.header or ()]
    named = named or [at for at, name in enumerate(names) if name in TEXT_NAMES and at in others]
    others = [at for at in others if not _mostly(table, at, read_label)] or others
    lengths = {at: _words_in(table, at) for at in named or others}
    found = [at for at, words in lengths.items() if 2 * words >= max(lengths.values())]
    if not any(lengths.values()):
        raise TarazuError("No column of the file holds any words.")
    if len(found) != 1:
        choices = table.describe(*found)
        raise Unsettled(f"Choose the column of texts among {choices}.", "text-column")
    return found[0]


def _mostly(table: Table, column: int, read: Callable[[str], object]) -> bool:
    cells = table.sample(column)  # an export may leave most texts without a label
    return bool(cells) and 2 * sum(read(cell) is not None for cell in cells) >= len(cells)


def _holds_a_scale(table: Table, column: int) -> bool:
    cells = table.sample(column)
    return (
        _mostly(table, column, read_number)
        and len(set(cells)) <= MOST_NUMERIC_LABELS
        and not is_numbering(cells)
    )


def _words_in(table: Table, column: int) -> int:
    rows = table.rows[:: len(table.rows) // 300 + 1]
    words = (word for row in rows for word in row.cells[column][:5000].split())
    return sum(any(map(str.isalpha, word)) for word in words)
