"""A file of corrections: which of its rows would change a score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.blindness import masked_entries
from annotation.models import Item, ScoreChange
from annotation.rulings.services import Verdict, seen_marks
from lexicon_app.bulk import chunks
from lexicon_app.models import Entry, Import, Lexicon, Origin, Suggestion, User
from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.headings import simple_name
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.reading import read_lexicon
from tarazu_core.formats.rows import Table
from tarazu_core.formats.tables import read_table
from tarazu_core.formats.values import plain

MOST_CHANGES = 25_000  # the preview's form carries them
_FIELDS = (
    "spelling",
    "key",
    "pos",
    "sense",
    "score",
    "origin",
    "checked",
    "retired",
    "merged_into",
)


class Correction(NamedTuple):
    line: int
    entry: Any  # a masked entry
    verdict: Verdict


@dataclass
class Preview:
    changed: list[Correction] = field(default_factory=list)
    # Rows of our own export that may be as it wrote them, although the score differs now.
    outdated: list[Correction] = field(default_factory=list)
    emptied: list[Correction] = field(default_factory=list)  # the score was deleted, or says N
    unchanged: int = 0
    unused: list[Rejection] = field(default_factory=list)


class _Exported(NamedTuple):
    """What our own export said of a row's score. Both are empty in any other file."""

    status: str = ""
    origin: str = ""


def entries_meant(row: Candidate, spelling: str, namesakes: Sequence[Entry]) -> list[Entry]:
    """Of the entries with its key, those that fit a row best. A merged one means the kept one."""
    # A row or an entry that names no part of speech stands for any.
    found = [entry for entry in namesakes if entry.pos == row.pos or not (entry.pos and row.pos)]
    found = [entry for entry in found if row.sense in ("", entry.sense)]
    for name, wanted in (("spelling", spelling), ("pos", row.pos), ("sense", row.sense)):
        found = [entry for entry in found if getattr(entry, name) == wanted] or found
    meant = (entry.merged_into or entry for entry in found)
    return list({(entry.spelling, entry.pos, entry.sense): entry for entry in meant}.values())


def preview_corrections(
    lexicon: Lexicon, data: bytes, name: str, options: LexiconOptions, viewer: User
) -> Preview:
    table = read_table(data, name, options)
    ruled_out = _take_no_scores(table)
    reading, exported = read_lexicon(table, options), _exported(table)
    if "score" not in reading.columns:
        raise TarazuError(_("The file has no column of scores."))
    preview, differing = Preview(unused=list(reading.rejected)), []
    for row, entry in _pair_up(reading.candidates, lexicon, viewer, preview):
        status = exported.get(row.line, _Exported()).status
        is_untouched = row.folded is None and status != "accepted"
        is_suggestion = row.unconfirmed and row.folded == entry.shown_suggestion
        is_same = is_untouched or is_suggestion or row.folded == entry.score
        if row.line in ruled_out:
            is_same = entry.checked and entry.score is None
        if is_same:
            preview.unchanged += 1
        else:
            differing.append((row, entry))
    if len(differing) > MOST_CHANGES:
        raise TarazuError(_("At most %d scores can change at once. Split the file.") % MOST_CHANGES)
    _sort_out(differing, exported, preview, viewer)
    preview.unused.sort(key=lambda row: row.line)
    return preview


def _take_no_scores(table: Table) -> set[int]:
    """Empty the scores that say N, as in the grid, and return their lines.

    In a column of P and N, an N is a label for negative, and stays.
    """
    header = [simple_name(heading) for heading in table.header or ()]
    if "score" not in header:
        return set()
    at = header.index("score")
    if any(plain(cells[at]) == "p" for _line, cells in table.rows):
        return set()
    rows = [row for row in table.rows if plain(row.cells[at]) in ("n", "no score")]
    for row in rows:
        row.cells[at] = ""
    return {row.line for row in rows}


def _exported(table: Table) -> dict[int, _Exported]:
    """By line."""
    header = [simple_name(heading) for heading in table.header or ()]
    places = [header.index(name) if name in header else None for name in _Exported._fields]
    return {
        line: _Exported._make("" if at is None else cells[at] for at in places)
        for line, cells in (table.rows if places[0] is not None else ())
    }


def _pair_up(
    rows: Sequence[Candidate], lexicon: Lexicon, viewer: User, preview: Preview
) -> Iterator[tuple[Candidate, Any]]:
    rules = lexicon.language_rules
    entries = masked_entries(viewer).filter(lexicon=lexicon).only(*_FIELDS)
    for some in chunks(rows):
        spellings = [rules.canonical(row.word) for row in some]
        keys = list(map(rules.key_of_canonical, spellings))
        by_key = defaultdict(list)
        for entry in entries.filter(key__in=set(keys)):
            if entry.merged_into_id:
                entry.merged_into = entries.get(pk=entry.merged_into_id)
            by_key[entry.key].append(entry)
        for row, spelling, key in zip(some, spellings, keys, strict=True):
            found = entries_meant(row, spelling, by_key[key])
            if not (fault := _fault(found)):
                yield row, found[0]
            elif row.folded is None:
                preview.unchanged += 1
            else:
                preview.unused.append(Rejection(row.line, fault, [row.word]))


def _fault(found: Sequence[Any]) -> str:
    if not found:
        return _("The lexicon does not have this word.")
    if len(found) > 1:
        return _("Several entries fit. Give the part of speech or the sense.")
    if found[0].retired:
        return _("The word is retired.")
    return _("The word is in your own blind sample.") if found[0].is_hidden else ""


def _sort_out(
    differing: list[tuple[Candidate, Any]],
    exported: dict[int, _Exported],
    preview: Preview,
    viewer: User,
) -> None:
    ids = [entry.pk for _row, entry in differing]
    marks, earlier = seen_marks(ids), _earlier_scores(ids)
    waiting = Item.objects.filter(is_open=True, ruling__by=viewer)
    ruled = set(waiting.values_list("entry", "ruling__score"))
    by_entry: dict[int, list[tuple[list[Correction], Correction]]] = defaultdict(list)
    for row, entry in differing:
        pk, (status, origin) = entry.pk, exported.get(row.line, _Exported())
        if (pk, row.folded) in ruled:
            preview.unchanged += 1
            continue
        # An imported score is its file's suggestion.
        source = "" if row.unconfirmed or origin == Origin.IMPORTED else origin
        was_so = (pk, row.folded, source) in earlier or (row.unconfirmed and (pk,) in earlier)
        is_outdated = was_so and (row.unconfirmed or (status == "accepted" and origin))
        group = preview.outdated if is_outdated else preview.changed
        correction = Correction(row.line, entry, Verdict(pk, row.folded, marks[pk]))
        by_entry[pk].append((preview.emptied if row.folded is None else group, correction))
    for rows in by_entry.values():
        edited = [pair for pair in rows if pair[0] is not preview.outdated] or rows
        if len({each.verdict.score for _group, each in edited}) > 1:
            reason = _("Another row gives this word another score.")
            preview.unused += [Rejection(e.line, reason, [e.entry.spelling]) for _g, e in edited]
        else:
            group, correction = edited[0]
            group.append(correction)
            preview.unchanged += len(rows) - 1


def _earlier_scores(entry_ids: list[int]) -> set[tuple[Any, ...]]:
    """What an export may have said: an entry's id, a score, and its origin or "" if suggested.

    An id alone stands for any suggestion: those from meaning are learned again in place.
    """
    found: set[tuple[Any, ...]] = set()
    for some in chunks(entry_ids):
        changes = ScoreChange.objects.filter(entry__in=some)
        found.update(changes.values_list("entry", "score", "origin"))
        suggestions = Suggestion.objects.filter(entry__in=some)
        for pk, score, kind in suggestions.values_list("entry", "folded", "source__kind"):
            found.add((pk,) if kind == Import.MEANING else (pk, score, ""))
    return found
