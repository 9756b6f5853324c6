"""A person's own work in a batch, as the tagging screen, the API and a spreadsheet show it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet, Subquery

from annotation.batches.access import own_seat
from annotation.blindness import visible_entries
from annotation.models import Batch, Item, Seat, Tag
from annotation.protocols import protocol_of
from annotation.tagging.comments import draft_comments
from lexicon_app.models import Lexicon, User

_OF_A_TAG = ("flag", "proposed_spelling", "proposed_pos")


def own_items(batch: Batch, user: User) -> QuerySet[Item]:
    items = protocol_of(batch).words_of(own_seat(batch, user)).select_related("entry")
    in_sight = visible_entries(user).filter(pk=OuterRef("entry"))
    # The words of a closed batch may since have gone into a sample that this person tags blind.
    return items if batch.is_open else items.filter(Exists(in_sight))


def last_tagged_under(lexicon: Lexicon, user: User) -> int | None:
    """The version of the guidelines at this person's latest tag in the lexicon."""
    batches = Seat.objects.filter(user=user, batch__lexicon=lexicon).values("batch")
    newest = Tag.given.filter(batch=OuterRef("batch"), author=user).order_by("-id")
    versions = batches.annotate(version=Subquery(newest.values("guideline_version")[:1]))
    return versions.aggregate(last=Max("version"))["last"]


def describe_work(batch: Batch, user: User, items: Iterable[Item]) -> list[dict[str, Any]]:
    seat, items = own_seat(batch, user), list(items)
    tags = seat.tags_this_round().filter(entry__in=[item.entry_id for item in items])
    tag_of = {tag.entry_id: tag for tag in tags}
    drafts = draft_comments(seat)
    return [
        _word(item) | describe_tag(tag_of.get(item.entry_id), drafts.get(item.entry_id, "")) | shown
        for item, shown in zip(items, protocol_of(batch).shown_with(items, seat), strict=True)
    ]


def _word(item: Item) -> dict[str, Any]:
    entry = item.entry
    return {
        "id": entry.pk,
        "word": entry.spelling,
        "pos": entry.pos,
        "sense": entry.sense,
        "gloss": entry.gloss,
        "retired": entry.retired,
        "synonyms": entry.synonyms or [],
        "examples": entry.examples or [],
    }


def describe_tag(tag: Tag | None, draft: str = "") -> dict[str, Any]:
    return {
        "score": tag.score if tag else None,
        **{name: getattr(tag, name, "") for name in _OF_A_TAG},
        "comment": tag.comment if tag else draft,
        "contests": bool(tag and tag.contests),
        "saw_suggestion": tag is not None and tag.suggestion_shown is not None,
        "request_id": tag.request_id if tag else None,
    }
