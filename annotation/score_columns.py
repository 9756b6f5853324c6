"""The scores that a method uses, from a lexicon as it stands or from a release."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Aggregate, Q, TextField

from annotation.blindness import visible_entries
from annotation.models import Release
from lexicon_app.lexicons.models import (
    UNROUNDED_SCORE,
    EntryQuerySet,
    matched_by_variants,
    variant_spellings,
)
from lexicon_app.models import Entry, Lexicon, User
from tarazu_core.languages import Language
from tarazu_core.releases.rows import Released
from tarazu_core.scoring.doubts import scores_for
from tarazu_core.scoring.lookup import Listing, ScoredEntries
from tarazu_core.scoring.options import TPW_TNW, Options
from tarazu_core.text.analysis import Floats

COLUMNS = ("spelling", "key", "pos", "sense", "frequency")


class Columns(NamedTuple):
    """Entries with their accepted and their suggested scores, NaN where they have none."""

    listing: Listing
    accepted: Floats
    suggested: Floats

    def scores(self) -> Floats:
        return np.where(np.isnan(self.accepted), self.suggested, self.accepted)

    def scored(self) -> ScoredEntries:
        """Entries with no score are left out, so that they never hide one that has a score."""
        everything = ScoredEntries(self.listing, self.scores(), ~np.isnan(self.accepted))
        blank = np.isnan(everything.scores)
        return everything.take(np.flatnonzero(~blank)) if blank.any() else everything

    def zeros(self) -> ScoredEntries:
        size = len(self.accepted)
        return ScoredEntries(self.listing, np.zeros(size), np.zeros(size, bool))


class JsonColumn(Aggregate):
    """A whole column as one JSON array, which arrives in half the time of its rows."""

    function = "json_group_array"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        template = "json_agg(%(expressions)s)::text"
        return self.as_sql(compiler, connection, template=template)


def suggestion_field(options: Options) -> str:
    return "folded" if options.method == TPW_TNW else "scaled"


def columns_of(entries: EntryQuerySet, options: Options) -> Columns:
    # By id, SQLite reads the table from front to back instead of leaping about in it.
    entries = Entry.objects.filter(pk__in=entries.values("pk"))
    names = ["id", *COLUMNS, "score"]
    if options.method != TPW_TNW:  # as Released.score_for
        entries, names[-1] = entries.annotate(summed=UNROUNDED_SCORE), "summed"
    if options.scores == "all":
        entries = entries.with_suggestion(hint=suggestion_field(options))
        names.append("hint")
    arrays = entries.aggregate(**{f"{name}s": JsonColumn(name) for name in names})
    columns = _by_id([json.loads(arrays[f"{name}s"] or "[]") for name in names])
    return _columns(columns, variant_spellings())


def scores_of(entries: EntryQuerySet, options: Options) -> ScoredEntries:
    wanted = entries.exclude(score=None) if options.scores == "accepted" else entries
    return columns_of(wanted, options).scored()


def scores_of_release(release: Release, options: Options) -> ScoredEntries:
    return scores_of_rows(release.read_entries(), options)


def scores_of_rows(entries: Sequence[Released], options: Options) -> ScoredEntries:
    names = "entry_id", *COLUMNS
    columns = [[getattr(entry, name) for entry in entries] for name in names]
    columns.append([entry.score_for(options.method) for entry in entries])
    variants = {entry.entry_id: entry.variants for entry in entries if entry.variants}
    return _columns(columns, variants).scored()


def scores_beside(
    lexicon: Lexicon, other: Lexicon, viewer: User | None, *, scores: str, among: Sequence[int] = ()
) -> Iterator[tuple[int, float, float]]:
    """Each entry's id and whole score, and the score that the other lexicon gives its word.

    If the other lacks the word as it is listed, a spelling that was merged into it counts.
    """
    merged = Q(pk__in=matched_by_variants(lexicon, other))
    shared = Q(key__in=other.entries.values("key"))
    our_entries = visible_entries(viewer, lexicon).filter(shared | merged)
    if among:
        our_entries = visible_entries(viewer).filter(pk__in=among)
    keys = our_entries.values("key")
    their_merged = Q(pk__in=matched_by_variants(other, lexicon))
    their_entries = visible_entries(viewer, other).filter(Q(key__in=keys) | their_merged)
    ours = scores_of(our_entries, Options(TPW_TNW, scores))
    theirs, rules = scores_of(their_entries, Options(TPW_TNW)), other.language_rules
    found: dict[int, float] = {}
    for words in (ours.listing, _variants_of(ours.listing, rules)):
        for pk, their in zip(words.ids, scores_for(words, theirs, rules), strict=True):
            if their is not None:
                found.setdefault(pk, round(their, 1))
    rows = zip(ours.listing.ids, ours.scores.tolist(), strict=True)
    return ((pk, score, found[pk]) for pk, score in rows if pk in found)


def _variants_of(listing: Listing, rules: Language) -> Listing:
    """Each merged spelling as a word, with the id, part of speech and sense of its entry."""
    place = {pk: at for at, pk in enumerate(listing.ids)} if listing.variants else {}
    rows = [
        (pk, spelling, rules.key(spelling), listing.pos[place[pk]], listing.senses[place[pk]])
        for pk, spelling in listing.variants
        if pk in place
    ]
    return Listing(*zip(*rows, strict=True))


def _by_id(columns: list[list[Any]]) -> list[list[Any]]:
    """PostgreSQL moves a row when its score changes, and kept matches depend on the order."""
    ids = columns[0]
    if ids == sorted(ids):
        return columns
    order = np.argsort(ids).tolist()
    return [list(map(column.__getitem__, order)) for column in columns]


def _columns(columns: list[list[Any]], variants: Mapping[int, Sequence[str]]) -> Columns:
    size = 1 + len(COLUMNS)
    merged = filter(variants.__contains__, columns[0] if variants else ())
    others = [(pk, spelling) for pk in merged for spelling in variants[pk]]
    accepted, *hints = (np.array(column, float) for column in columns[size:])
    suggested = hints[0] if hints else np.full(len(accepted), np.nan)
    return Columns(Listing._make([*columns[:size], others]), accepted, suggested)
