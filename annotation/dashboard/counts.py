"""A lexicon's entries, counted."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, F, Q

from annotation.browse.states import State, in_state
from annotation.models import Batch, Item
from annotation.reports.breakdown import Tally
from lexicon_app.models import Entry, Lexicon


@dataclass
class Census:
    by_state: Counter[tuple[str, str]] = field(default_factory=Counter)  # state and part of speech
    by_score: Counter[int | None] = field(default_factory=Counter)
    by_origin: Counter[str] = field(default_factory=Counter)


def census(lexicon: Lexicon, veiled: set[int]) -> Census:
    """Veiled entries count in their state, but not under their score."""
    counts, entries = Census(), lexicon.entries
    groups = entries.values_list("origin", "score", "pos").annotate(Count("pk"))
    for origin, score, pos, number in groups:
        counts.by_state[State.UNTAGGED if score is None else State.ACCEPTED, pos] += number
        if score is not None:
            counts.by_score[score] += number
            counts.by_origin[origin] += number
    hidden = Entry.objects.live().filter(pk__in=veiled).values_list("lexicon", "score")
    counts.by_score -= Counter(score for owner, score in hidden if owner == lexicon.pk)
    for state in (State.TAGGING, State.FLAGGED):
        for pos, number in entries.filter(in_state(state)).values_list("pos").annotate(Count("pk")):
            counts.by_state[state, pos] = number
            counts.by_state[State.UNTAGGED, pos] -= number
    return counts


def overruled_suggestions(lexicon: Lexicon) -> Tally:
    """Of the suggestions that linguists were shown in accepted batches, those that they changed."""
    accepted = lexicon.batches.filter(state=Batch.State.ACCEPTED)
    shown = Item.objects.filter(
        batch__in=accepted, suggestion__isnull=False, linguist_tag__isnull=False
    )
    confirmed = Q(linguist_tag__score=F("suggestion__folded"))
    counts = shown.aggregate(all=Count("pk"), confirmed=Count("pk", filter=confirmed))
    return Tally(counts["all"] - counts["confirmed"], counts["all"])
