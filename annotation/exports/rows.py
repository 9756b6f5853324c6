"""What an export holds, for somebody who may be blind to some of it.

Each export is one query, so it shows one moment however long it takes, and it locks nobody out.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import IntegerField, Q, TextField
from django.db.models.functions import Cast, Coalesce, NullIf

from annotation.blindness import among_checks, masked_entries, visible_tags
from annotation.rulings.services import awaiting_after_acceptance
from lexicon_app.lexicons.models import EntryQuerySet, variant_spellings
from lexicon_app.models import Lexicon, User

SCORES = ("accepted", "all")
ENTRY_COLUMNS = (
    "word",
    "pos",
    "sense",
    "score",
    "status",
    "origin",
    "frequency",
    "gloss",
    "mean",
    "sd",
    "ratings",
)
_TAG_FIELDS = {
    "item": "entry_id",
    "word": "entry__spelling",
    "pos": "entry__pos",
    "sense": "entry__sense",
    "rater": "author__username",
    "side": "role",
    "batch": "batch__number",
    "round": "round",
    "score": "score",
    "flag": "flag",
    "proposed_spelling": "proposed_spelling",
    "proposed_pos": "proposed_pos",
    "comment": "comment",
    "contests": "contests",
    "guideline_version": "guideline_version",
}
TAG_COLUMNS = (*_TAG_FIELDS, "state", "time")


def whole_lexicon(lexicon: Lexicon, scores: str, viewer: User | None) -> EntryQuerySet:
    entries = masked_entries(viewer, lexicon).order_by("sort_key", "spelling", "pos", "sense")
    scored = Q(score__isnull=False) | Q(pk__in=among_checks(viewer))
    return entries if scores == "all" else entries.filter(scored)


def entry_rows(entries: EntryQuerySet) -> Iterator[tuple[Any, ...]]:
    """Masked entries in their order, with a row for each spelling of a merged one.

    Where no score is accepted, the score is the suggestion.
    """
    shown = Coalesce("shown_score", "shown_suggestion")  # looks one up only where it is needed
    is_flagged = Q(pk__in=awaiting_after_acceptance().values("entry"))
    columns = (
        "id",
        "spelling",
        "pos",
        "sense",
        shown,
        "shown_origin",
        "frequency",
        "gloss",
        "shown_mean",
        "shown_sd",
        NullIf("shown_ratings", 0, output_field=IntegerField()),
    )
    rows = entries.annotate(is_flagged=is_flagged).values_list("is_hidden", "is_flagged", *columns)
    variants = variant_spellings()
    for hidden, flagged, pk, word, pos, sense, score, origin, *rest in rows.iterator():
        if hidden:
            status = "hidden"
        elif origin:
            status = "accepted"
        elif flagged:
            status = "flagged"
        else:
            status = "unscored" if score is None else "suggested"
        for spelling in word, *variants.get(pk, ()):
            yield spelling, pos, sense, score, status, origin, *rest


def tag_rows(lexicon: Lexicon, viewer: User | None) -> Iterator[tuple[Any, ...]]:
    """Every tag, oldest first: `current`, `replaced` by a later one, or too `late` to count."""
    tags = visible_tags(viewer).filter(batch__lexicon=lexicon).order_by("id")
    # Both databases give UTC here, and building a datetime for each row would double the time.
    rows = tags.values_list("current_in", "applied", Cast("at", TextField()), *_TAG_FIELDS.values())
    for seat, applied, time, *fields in rows.iterator():
        state = "current" if seat else "replaced" if applied else "late"
        yield *fields, state, f"{time[:10]}T{time[11:19]}Z"
