"""A lexicon's entries, counted."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, F, Q, QuerySet

from annotation.blindness import has_hidden_entries, visible_entries, visible_tags
from annotation.browse.states import State, in_state
from annotation.models import Batch, Seat, SeatRole
from annotation.reports.breakdown import Tally
from lexicon_app.models import Entry, Lexicon, User


@dataclass
class Census:
    by_state: Counter[tuple[str, str]] = field(default_factory=Counter)  # state and part of speech
    by_score: Counter[int | None] = field(default_factory=Counter)
    by_origin: Counter[str] = field(default_factory=Counter)


def census(lexicon: Lexicon, viewer: User) -> Census:
    """Hidden entries count in their state, but not under their score."""
    counts, entries = Census(), lexicon.entries
    groups = entries.values_list("origin", "score", "pos").annotate(Count("pk"))
    for origin, score, pos, number in groups:
        counts.by_state[State.UNTAGGED if score is None else State.ACCEPTED, pos] += number
        if score is not None:
            counts.by_score[score] += number
            counts.by_origin[origin] += number
    if has_hidden_entries(viewer, lexicon):
        scored = visible_entries(viewer, lexicon).exclude(score=None)
        counts.by_score = Counter(dict(scored.values_list("score").annotate(Count("pk"))))
    for state in (State.TAGGING, State.FLAGGED, State.NO_SCORE):
        for pos, number in entries.filter(in_state(state)).values_list("pos").annotate(Count("pk")):
            counts.by_state[state, pos] = number
            counts.by_state[State.UNTAGGED, pos] -= number
    return counts


def progress_by_lexicon() -> dict[int, dict[str, int]]:
    """How many entries each lexicon has, and how many are scored. Hidden ones count, as above."""
    counts = Entry.objects.live().values_list("lexicon").annotate(Count("pk"), Count("score"))
    return {lexicon: {"all": total, "scored": scored} for lexicon, total, scored in counts}


def overruled_suggestions(accepted: QuerySet[Batch], viewer: User | None) -> Tally:
    """Of the suggestions that these batches offered, those that their linguists changed."""
    seats = Seat.objects.filter(batch__in=accepted, role=SeatRole.LINGUIST)
    tags = visible_tags(viewer).filter(current_in__in=seats, entry__items__batch=F("batch"))
    shown = tags.annotate(suggested=F("entry__items__suggestion__folded")).exclude(suggested=None)
    confirmed = Q(score=F("suggested"))
    counts = shown.aggregate(all=Count("pk"), confirmed=Count("pk", filter=confirmed))
    return Tally(counts["all"] - counts["confirmed"], counts["all"])
