"""The words of a run that most deserve a linguist's time."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from annotation.batches.making import in_open_batch
from annotation.blindness import visible_entries
from annotation.models import ScoreChange
from annotation.score_columns import columns_of
from evaluation.corpora.store import answers_of
from evaluation.runs.record import Record
from lexicon_app.bulk import MOST_PARAMETERS, chunks
from lexicon_app.lexicons.models import LONGEST_SPELLING, EntryQuerySet
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.quick import id_list
from tarazu_core.scoring.impact import Gap, gaps_in, heaviest_first, weigh
from tarazu_core.scoring.sampling import held_out
from tarazu_core.text.analysis import Mask


class Weighty(NamedTuple):
    id: int
    word: str
    pos: str
    sense: str
    gloss: str
    score: float | None  # as the run used it
    uses: int
    lean: float
    weight: float


class Impact(NamedTuple):
    entries: list[Weighty]
    missing: list[Gap]

    def summary(self) -> dict[str, Any]:
        return {name: [row._asdict() for row in rows] for name, rows in self._asdict().items()}


def impact_of(
    record: Record, lexicon: Lexicon, top: int, missing: int, *, viewer: User | None
) -> Impact:
    trial, language = record.trial, lexicon.language_rules
    seen = _seen(record)
    gaps = gaps_in(trial.analysis, record.matches, seen, language)

    # A word may have an entry that had no score to give. It needs review, not a second entry.
    keys = {language.key_of_canonical(gap.word) for gap in gaps}
    full = record.with_entries(columns_of(lexicon.entries_with(keys), trial.options).zeros())
    if full is not record:
        gaps = gaps_in(trial.analysis, full.matches, seen, language)
    retired = Entry.objects.filter(lexicon=lexicon, key__in=keys, retired=True)
    keys -= set(retired.values_list("key", flat=True))
    lacking = (
        gap
        for gap in gaps
        if language.key_of_canonical(gap.word) in keys and len(gap.word) <= LONGEST_SPELLING
    )
    ranked = _ranked(full, seen, set(record.scored.listing.ids), top, viewer)
    return Impact(list(islice(ranked, top)), list(islice(lacking, missing)))


def unreviewed(entry_ids: Sequence[int], viewer: User | None) -> EntryQuerySet:
    """Entries that nobody has judged or is judging. An imported score is nobody's judgement."""
    judged = Exists(ScoreChange.objects.filter(entry=OuterRef("pk")))
    return visible_entries(viewer).filter(
        ~in_open_batch(), ~judged, retired=False, pk__in=id_list(entry_ids)
    )


def _ranked(
    record: Record, seen: Mask, had_scores: set[int], top: int, viewer: User | None
) -> Iterator[Weighty]:
    ids, scores = record.used.listing.ids, record.used.scores
    weights = weigh(record.matches, scores, answers_of(record.trial.corpus).labels, seen)
    order, likely_enough = heaviest_first(weights).tolist(), min(top + 200, MOST_PARAMETERS)
    for places in (order[:likely_enough], *chunks(order[likely_enough:])):
        free = unreviewed([ids[at] for at in places], viewer)
        rows = {row[0]: row for row in free.values_list("id", "spelling", "pos", "sense", "gloss")}
        for at in places:
            if ids[at] in rows:
                score = float(scores[at]) if ids[at] in had_scores else None
                uses, lean, weight = (float(column[at]) for column in weights)
                yield Weighty(*rows[ids[at]], score, round(uses), round(lean, 2), round(weight, 2))


def weightiest_ids(record: Record, top: int) -> list[int]:
    """Reviewed or not."""
    weights = weigh(
        record.matches, record.used.scores, answers_of(record.trial.corpus).labels, _seen(record)
    )
    return record.matches.entry_ids[heaviest_first(weights)[:top]].tolist()


def _seen(record: Record) -> Mask:
    """The held-out fifth of the corpus is left unseen, so that it can judge the review."""
    return record.trial.chosen & ~held_out(answers_of(record.trial.corpus).folds)
