"""Storing tags, from the tagging screen, the API or a spreadsheet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.access import own_seat
from annotation.models import Batch, DraftComment, Item, Seat, SeatRole, Tag, with_tags
from annotation.protocols import protocol_of
from annotation.tagging.comments import draft_comments, join_comments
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
    saw_suggestion: bool = True  # False: the word's suggestion, if it has one, was not in view
    guideline_version: int | None = None  # the version on the sender's screen
    request_id: UUID = field(default_factory=uuid4)
    # What the sender believed: the open round, and the request_id of the tag that this one
    # replaces (None for a first tag). If either is out of date, the tag is stale.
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
    # The tag that stands instead of a stale one, where the sender can still replace it.
    # Also a saved tag, if a draft comment was added to it.
    current: dict[str, Any] | None = None
    guideline_version: int | None = None  # the version in force, with a saved tag


@transaction.atomic
def save_tags(batch_id: int, new_tags: Sequence[NewTag], *, by: User) -> list[Receipt]:
    """Store the tags in order. If one is refused, none is stored."""
    seat = _seat_in_locked_batch(batch_id, by)
    earlier = quick_filter(Tag, author=by.pk, request_id__in=[new.request_id for new in new_tags])
    was_applied = {tag.request_id: tag.applied for tag in earlier}
    item_of = _items_by_entry(seat.batch, [new.entry for new in new_tags])
    drafts = draft_comments(seat)

    receipts, tags, replaced = [], [], []
    changed: set[Item] = set()
    for new in new_tags:
        if was_applied.get(new.request_id):
            receipts.append(Receipt(new.request_id, Status.REPEATED))
            continue
        if (new.score is None) == (not new.flag):
            raise TarazuError(_("Entry %d needs either a score or a flag.") % new.entry)
        item = _item_for(new, item_of, seat)
        is_new = new.request_id not in was_applied
        receipt = _stale(new, item, seat, is_new=is_new)
        if is_new:
            tags.append(_tag(new, item, seat, applied=receipt is None))
            was_applied[new.request_id] = receipt is None
        if receipt is None:
            if not _current(item, seat):
                tags[-1].comment = join_comments(drafts.get(new.entry, ""), new.comment)
            if old := item.tag_in(seat):
                old.current_in_id = None
                replaced.append(old)
            item.tags = [tag for tag in item.tags if tag is not old] + [tags[-1]]
            changed.add(item)
            in_force = seat.batch.lexicon.guideline_version
            receipt = Receipt(new.request_id, Status.SAVED, guideline_version=in_force)
            if tags[-1].comment != new.comment:
                receipt.current = describe_tag(tags[-1])
        receipts.append(receipt)

    if stored := [(None, tag.pk) for tag in replaced if tag.pk]:
        quick_update(Tag, ["current_in_id"], stored)
    Tag.objects.bulk_create(tags)
    _queue_for_rulings(seat.batch, changed)
    return receipts


@transaction.atomic
def save_drafts(batch_id: int, drafts: Sequence[NewTag], *, by: User) -> list[Receipt]:
    """Store comments on words that, as far as the sender knows, have no tag yet."""
    seat = _seat_in_locked_batch(batch_id, by)
    return [_save_draft(new, seat, by) for new in drafts]


def _save_draft(new: NewTag, seat: Seat, by: User) -> Receipt:
    item = _item_for(new, _items_by_entry(seat.batch, [new.entry]), seat)
    draft = {"entry_id": new.entry, "round": new.round or seat.batch.round, "comment": new.comment}
    if not DraftComment.objects.get_or_create(draft, seat=seat, request_id=new.request_id)[1]:
        return Receipt(new.request_id, Status.REPEATED)
    if closed := _why_closed(new, item, seat):
        return Receipt(new.request_id, Status.STALE, closed)
    tag = _current(item, seat)
    if tag is None or new.comment in tag.comment:
        return Receipt(new.request_id, Status.SAVED)
    # The word was tagged elsewhere meanwhile, so its tag takes the comment.
    comment = join_comments(tag.comment, new.comment)
    joined: dict[str, Any] = describe_tag(tag) | {"comment": comment, "request_id": uuid4()}
    save_tags(seat.batch_id, [NewTag(new.entry, **joined)], by=by)
    return Receipt(new.request_id, Status.SAVED, current=joined)


def _seat_in_locked_batch(batch_id: int, user: User) -> Seat:
    """The seat may have ended: its person can still have tags on their way."""
    for batch in quick_filter(Batch, id=batch_id, locked=True):
        [batch.lexicon] = quick_filter(Lexicon, id=batch.lexicon_id)
        [seat] = quick_filter(Seat, batch=batch_id, user=user.pk) or [own_seat(batch, user)]
        seat.batch = batch
        return seat
    raise Batch.DoesNotExist


def _items_by_entry(batch: Batch, entry_ids: list[int]) -> dict[int, Item]:
    if len(entry_ids) == 1:  # a key press
        items = quick_filter(Item, batch=batch.pk, entry=entry_ids[0])
        for item in items:
            tags = quick_filter(Tag, entry=item.entry_id)
            item.tags = [tag for tag in tags if tag.batch_id == batch.pk and tag.current_in_id]
    else:
        items = with_tags(
            batch.dealt_items.filter(entry__in=entry_ids).select_related("suggestion")
        )
    return {item.entry_id: item for item in items}


def _item_for(new: NewTag, item_of: dict[int, Item], seat: Seat) -> Item:
    item = item_of.get(new.entry)
    if item is None or protocol_of(seat.batch).last_dealt(item, seat) is None:
        raise TarazuError(_("Entry %d is not among your words in this batch.") % new.entry)
    return item


def _current(item: Item, seat: Seat) -> Tag | None:
    tag = item.tag_in(seat)
    return tag if tag and tag.stands_in(seat.batch.round) else None


def _stale(new: NewTag, item: Item, seat: Seat, *, is_new: bool) -> Receipt | None:
    """None if the tag is in time. A late one that names no round is refused instead."""
    if closed := _why_closed(new, item, seat):
        if is_new and new.round is None:
            raise Conflict(closed)
        return Receipt(new.request_id, Status.STALE, closed)
    current = _current(item, seat)
    if is_new and new.replaces in (Unsaid.UNSAID, current.request_id if current else None):
        return None
    overtaken = _("The word has a newer answer, from another tab or device.")
    return Receipt(new.request_id, Status.STALE, overtaken, describe_tag(current))


def _why_closed(new: NewTag, item: Item, seat: Seat) -> str:
    batch = seat.batch
    if seat.ended:
        return _("The batch has been given to somebody else.")
    if batch.state == Batch.State.CANCELLED:
        return _("That batch has been cancelled.")
    in_this_round = protocol_of(batch).last_dealt(item, seat) == batch.round
    if not (batch.is_at_work and in_this_round and new.round in (None, batch.round)):
        return _("That round is over.")
    if seat.submitted:
        return _("You have already submitted this round.")
    return ""


def _tag(new: NewTag, item: Item, seat: Seat, *, applied: bool) -> Tag:
    in_force, seen = seat.batch.lexicon.guideline_version, new.guideline_version
    is_linguist = seat.role == SeatRole.LINGUIST
    suggestion = item.suggestion if is_linguist and new.saw_suggestion else None
    return Tag(
        author_id=seat.user_id,
        batch_id=seat.batch_id,
        entry_id=new.entry,
        role=seat.role,
        current_in_id=seat.pk if applied else None,
        round=new.round or seat.batch.round,
        score=new.score,
        flag=new.flag,
        proposed_spelling=new.proposed_spelling,
        proposed_pos=new.proposed_pos,
        comment=new.comment,
        contests=new.contests and is_linguist,
        suggestion_shown=suggestion.folded if suggestion else None,
        guideline_version=in_force if seen is None else min(seen, in_force),
        request_id=new.request_id,
        applied=applied,
        is_check=item.is_check,
    )


def _queue_for_rulings(batch: Batch, items: Iterable[Item]) -> None:
    """Put the words into the queue of rulings, or take them out, as their tags now require."""
    needs_ruling = protocol_of(batch).needs_ruling
    words = (item for item in items if not item.is_check)
    moved = [item for item in words if needs_ruling(item) != item.awaits_ruling]
    if moved:
        quick_update(Item, ["awaits_ruling"], [(not item.awaits_ruling, item.pk) for item in moved])
