"""A file as it would be imported, before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import IO

from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.lexicons.merging import gather
from tarazu_core.formats.lexicons.notes import notes_on
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.reading import Reading, read_lexicon
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.rows import Table
from tarazu_core.formats.tables import read_table, start_of
from tarazu_core.languages import Language

SHOWN = 12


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


def preview_of(file: IO[bytes], name: str, options: LexiconOptions, language: Language) -> Preview:
    """Only the start of a long file is read."""
    preview = Preview()
    try:
        start, preview.is_partial = start_of(file)
        preview.table = read_table(start, name, options, is_cut=preview.is_partial)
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
