"""Storing answers, from the tagging screen, the API or a spreadsheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.access import own_side
from annotation.models import Batch, Item, SeatRole, Tag
from annotation.tagging.work import describe_tag
from lexicon_app.models import Lexicon, User
from lexicon_app.quick import quick_filter, quick_update
from tarazu_core.errors import Conflict, TarazuError


class Unsaid(Enum):
    UNSAID = "unsaid"


@dataclass(slots=True)
class NewTag:
    entry: int
    score: int | None = None
    flag: str = ""
    proposed_spelling: str = ""
    proposed_pos: str = ""
    comment: str = ""
    contests: bool = False
    guideline_version: int | None = None  # the version on the sender's screen
    request_id: UUID = field(default_factory=uuid4)
    # What the sender believed: the open round, and the request_id of the answer that this one
    # replaces (None for a first answer). If either is out of date, the answer is stale.
    round: int | None = None
    replaces: UUID | Unsaid | None = Unsaid.UNSAID


class Status(StrEnum):
    SAVED = "saved"
    REPEATED = "repeated"
    STALE = "stale"  # kept in the log, but not applied


@dataclass
class Receipt:
    request_id: UUID
    status: Status
    detail: str = ""
    # The answer that stands instead of a stale one, where the sender can still replace it.
    current: dict[str, Any] | None = None
    guideline_version: int | None = None  # the version in force, with a saved answer


@transaction.atomic
def save_tags(batch_id: int, answers: Sequence[NewTag], *, by: User) -> list[Receipt]:
    """Store the answers in order. If one is refused, none is stored."""
    batch = _locked_batch(batch_id)
    # Somebody whose batch was reassigned may still have answers on their way.
    side = batch.side_of(by) or batch.has_been_on(by) or own_side(batch, by)
    earlier = quick_filter(Tag, author=by.pk, request_id__in=[a.request_id for a in answers])
    was_applied = {tag.request_id: tag.applied for tag in earlier}
    item_of = _items_by_entry(batch, [answer.entry for answer in answers])

    receipts, applied = [], []
    tags: list[Tag] = []
    for answer in answers:
        if was_applied.get(answer.request_id):
            receipts.append(Receipt(answer.request_id, Status.REPEATED))
            continue
        item = _item_for(answer, item_of, side)
        is_new = answer.request_id not in was_applied
        receipt = _stale(answer, item, batch, side, by, is_new=is_new)
        if is_new:
            tags.append(_tag(answer, batch, side, by, applied=receipt is None))
            was_applied[answer.request_id] = receipt is None
        if receipt is None:
            setattr(item, f"{side}_tag", tags[-1])
            applied.append(item)
            in_force = batch.lexicon.guideline_version
            receipt = Receipt(answer.request_id, Status.SAVED, guideline_version=in_force)
        receipts.append(receipt)

    Tag.objects.bulk_create(tags)
    changes = [(getattr(item, f"{side}_tag").pk, item.needs_ruling(), item.pk) for item in applied]
    quick_update(Item, [f"{side}_tag_id", "awaits_ruling"], changes)
    return receipts


def _locked_batch(batch_id: int) -> Batch:
    for batch in quick_filter(Batch, id=batch_id, locked=True):
        [batch.lexicon] = quick_filter(Lexicon, id=batch.lexicon_id)
        return batch
    raise Batch.DoesNotExist


def _items_by_entry(batch: Batch, entry_ids: list[int]) -> dict[int, Item]:
    items: Iterable[Item]
    if len(entry_ids) == 1:  # it fetches its earlier answers when asked, and most have none
        items = quick_filter(Item, batch=batch.pk, entry=entry_ids[0])
    else:
        items = batch.items.filter(entry__in=entry_ids).select_related("linguist_tag", "expert_tag")
    return {item.entry_id: item for item in items}


def _item_for(answer: NewTag, item_of: dict[int, Item], side: SeatRole) -> Item:
    if (answer.score is None) == (not answer.flag):
        raise TarazuError(_("Entry %d needs either a score or a flag.") % answer.entry)
    item = item_of.get(answer.entry)
    if item is None or (side is SeatRole.EXPERT and item.sampled_in is None):
        raise TarazuError(_("Entry %d is not among your words in this batch.") % answer.entry)
    return item


def _stale(
    answer: NewTag, item: Item, batch: Batch, side: SeatRole, by: User, *, is_new: bool
) -> Receipt | None:
    """None if the answer is in time. A late one that names no round is refused instead."""
    if closed := _why_closed(answer, item, batch, side, by):
        if is_new and answer.round is None:
            raise Conflict(closed)
        return Receipt(answer.request_id, Status.STALE, closed)
    current = item.answer(side, batch.round)
    if is_new and answer.replaces in (Unsaid.UNSAID, current.request_id if current else None):
        return None
    overtaken = _("The word has a newer answer, from another tab or device.")
    return Receipt(answer.request_id, Status.STALE, overtaken, describe_tag(current))


def _why_closed(answer: NewTag, item: Item, batch: Batch, side: SeatRole, by: User) -> str:
    if batch.side_of(by) is None:
        return _("The batch has been given to somebody else.")
    if batch.state == Batch.State.CANCELLED:
        return _("That batch has been cancelled.")
    in_this_round = side is SeatRole.LINGUIST or item.sampled_in == batch.round
    if not (batch.is_at_work and in_this_round and answer.round in (None, batch.round)):
        return _("That round is over.")
    if batch.has_submitted(side):
        return _("You have already submitted this round.")
    return ""


def _tag(answer: NewTag, batch: Batch, side: SeatRole, by: User, *, applied: bool) -> Tag:
    in_force, seen = batch.lexicon.guideline_version, answer.guideline_version
    return Tag(
        author=by,
        batch=batch,
        entry_id=answer.entry,
        side=side,
        round=answer.round or batch.round,
        score=answer.score,
        flag=answer.flag,
        proposed_spelling=answer.proposed_spelling,
        proposed_pos=answer.proposed_pos,
        comment=answer.comment,
        contests=answer.contests and side is SeatRole.LINGUIST,
        guideline_version=in_force if seen is None else min(seen, in_force),
        request_id=answer.request_id,
        applied=applied,
    )
