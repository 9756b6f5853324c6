"""What an export holds, for somebody who may be blind to some of it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast, Coalesce

from annotation.blindness import veiled_entry_ids, visible_tags
from annotation.models import Item
from annotation.rulings.services import awaiting_after_acceptance
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon, User

SCORES = ("accepted", "all")
ENTRY_COLUMNS = ("word", "pos", "sense", "score", "status", "origin", "frequency", "gloss")
_TAG_FIELDS = {
    "item": "entry_id",
    "word": "entry__spelling",
    "pos": "entry__pos",
    "sense": "entry__sense",
    "rater": "author__username",
    "side": "side",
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


def whole_lexicon(lexicon: Lexicon, scores: str) -> EntryQuerySet:
    entries = lexicon.entries.order_by("sort_key", "spelling", "pos", "sense")
    return entries if scores == "all" else entries.exclude(score=None)


def entry_rows(entries: EntryQuerySet, viewer: User | None) -> Iterator[tuple[Any, ...]]:
    """The entries in their order. Where no score is accepted, the score is the suggestion."""
    veiled = veiled_entry_ids(viewer)
    flagged = set(awaiting_after_acceptance().order_by().values_list("entry_id", flat=True))
    shown = Coalesce("score", "suggested")  # looks the suggestion up only where it is needed
    columns = ("id", "spelling", "pos", "sense", shown, "origin", "frequency", "gloss")
    rows = entries.with_suggestion(suggested="folded").values_list(*columns)
    for pk, word, pos, sense, score, origin, *rest in rows.iterator():
        if pk in veiled:
            score, status, origin = None, "hidden", ""
        elif origin:
            status = "accepted"
        elif pk in flagged:
            status = "flagged"
        else:
            status = "unscored" if score is None else "suggested"
        yield word, pos, sense, score, status, origin, *rest


def tag_rows(lexicon: Lexicon, viewer: User | None) -> Iterator[tuple[Any, ...]]:
    """Every answer, oldest first: `current`, `replaced` by a later one, or too `late` to count."""
    items = Item.objects.filter(batch__lexicon=lexicon).order_by()
    current = {pk for pair in items.values_list("linguist_tag", "expert_tag") for pk in pair}
    tags = visible_tags(viewer).filter(batch__lexicon=lexicon).order_by("id")
    # Both databases give UTC here, and building a datetime for each row would double the time.
    rows = tags.values_list("id", "applied", Cast("at", TextField()), *_TAG_FIELDS.values())
    for pk, applied, time, *fields in rows.iterator():
        state = "current" if pk in current else "replaced" if applied else "late"
        yield *fields, state, f"{time[:10]}T{time[11:19]}Z"
