"""A file as it would be imported, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.lexicons.merging import gather
from tarazu_core.formats.lexicons.notes import notes_on
from tarazu_core.formats.lexicons.options import Options
from tarazu_core.formats.lexicons.reading import Reading, open_table, read_lexicon
from tarazu_core.formats.refusals import MEGABYTE, Unsettled
from tarazu_core.formats.rows import Table
from tarazu_core.languages import Language

SHOWN = 12
_ENOUGH_BYTES = 3 * MEGABYTE


@dataclass
class Preview:
    is_partial: bool = False
    table: Table | None = None
    reading: Reading | None = None
    problem: str = ""
    option: str = ""  # the setting that would settle the problem
    sheets: Sequence[str] = ()
    words: list[Candidate] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def preview_of(data: bytes, name: str, options: Options, language: Language) -> Preview:
    start = _start_of(data, name)
    preview = Preview(is_partial=len(start) < len(data))
    try:
        preview.table = open_table(start, name, options)
        preview.sheets = preview.table.sheets
        preview.reading = reading = read_lexicon(preview.table, options)
    except TarazuError as refusal:
        preview.problem = str(refusal)
        if isinstance(refusal, Unsettled):
            preview.option, preview.sheets = refusal.option, preview.sheets or refusal.choices
        return preview
    words = gather(reading.candidates, language)
    rejected = sorted(reading.rejected + words.rejected, key=lambda row: row.line)
    preview.table, preview.rejected = reading.table, rejected[:SHOWN]
    first = islice(words.distinct.items(), SHOWN)
    preview.words = [replace(word, word=identity[0]) for identity, word in first]
    preview.counts = {
        "words": len(words.distinct),
        "duplicates": words.duplicates,
        "rejected": len(rejected),
        "scored": sum(word.folded is not None for word in words.distinct.values()),
    }
    preview.notes = notes_on(reading, language)
    return preview


def _start_of(data: bytes, name: str) -> bytes:
    """The first whole lines of a long text file. Workbooks and JSON cannot be cut."""
    if len(data) <= _ENOUGH_BYTES or data.startswith(b"PK") or name.lower().endswith(".json"):
        return data
    end = data.rfind(b"\n", 0, _ENOUGH_BYTES) + 1
    if data.startswith(b"\xff\xfe"):  # in UTF-16 the line end has a second byte
        end += end % 2
    return data[:end] or data
