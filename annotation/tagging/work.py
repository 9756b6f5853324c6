"""A person's own work in a batch, as the tagging screen, the API and a spreadsheet show it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from annotation.batches.access import own_side
from annotation.blindness import veiled_entry_ids
from annotation.models import Batch, Item, SeatRole, Tag
from annotation.protocols.gate_report import disagreements
from lexicon_app.models import User

_OF_A_TAG = ("flag", "proposed_spelling", "proposed_pos", "comment")


def own_items(batch: Batch, user: User) -> QuerySet[Item]:
    side = own_side(batch, user)
    items = batch.work_of(side).select_related("entry", f"{side}_tag")
    if side is SeatRole.LINGUIST:
        items = items.select_related("suggestion", "ruling")
    # The words of a closed batch may since have gone into a sample that this person tags blind.
    return items if batch.is_open else items.exclude(entry__in=veiled_entry_ids(user))


def describe_work(batch: Batch, user: User, items: Iterable[Item]) -> list[dict[str, Any]]:
    side = own_side(batch, user)
    if side is SeatRole.EXPERT:
        return [_word(item, batch, side) for item in items]
    disputed = _disputed(batch)
    return [_word(item, batch, side) | _for_the_linguist(item, disputed) for item in items]


def _word(item: Item, batch: Batch, side: SeatRole) -> dict[str, Any]:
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
        **describe_tag(item.answer(side, batch.round)),
    }


def describe_tag(tag: Tag | None) -> dict[str, Any]:
    return {
        "score": tag.score if tag else None,
        **{name: getattr(tag, name, "") for name in _OF_A_TAG},
        "contests": bool(tag and tag.contests),
        "request_id": tag.request_id if tag else None,
    }


def _for_the_linguist(item: Item, disputed: dict[int, dict[str, Any]]) -> dict[str, Any]:
    suggestion, ruling = item.suggestion, item.ruling
    return {
        "suggestion": suggestion.folded if suggestion else None,
        "suggestion_note": suggestion.note if suggestion else "",
        "disagreement": disputed.get(item.entry_id),
        "ruling": {"score": ruling.score, "comment": ruling.comment} if ruling else None,
    }


def _disputed(batch: Batch) -> dict[int, dict[str, Any]]:
    """The expert's answers where a judged round found a disagreement, ranked widest first."""
    rounds = batch.rounds.exclude(judged_at=None)
    latest = {word["id"]: word for judged in rounds for word in judged.report["words"]}
    return {
        word["id"]: word["expert"] | {"rank": rank}
        for rank, word in enumerate(disagreements(latest.values()))
    }
