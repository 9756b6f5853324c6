"""Closing a batch. The caller holds its lock, and saves it."""

from django.utils import timezone

from annotation.models import Batch, Item
from annotation.scores import Scored, set_scores
from lexicon_app.models import Origin


def close(batch: Batch, state: str) -> None:
    batch.state, batch.closed_at = state, timezone.now()
    batch.items.update(is_open=False)


def accept(batch: Batch, origin: Origin | None = None) -> None:
    """Give the entries their scores. `origin` says so if the batch has not passed the gate."""
    items = batch.items.select_related("linguist_tag", "expert_tag", "ruling")
    set_scores(batch, filter(None, (_scored(item, origin) for item in items)))
    # An override ends a round with no verdict, so the expert's flags have yet to be queued.
    flagged = [item.pk for item in items if item.is_flagged and not item.ruling]
    Item.objects.filter(pk__in=flagged).update(awaits_ruling=True)
    superseded = Item.objects.filter(entry__in=batch.items.values("entry"), awaits_ruling=True)
    superseded.exclude(batch=batch).update(awaits_ruling=False)
    close(batch, Batch.State.ACCEPTED)


def _scored(item: Item, origin: Origin | None) -> Scored | None:
    if item.ruling:
        return Scored(item.entry_id, item.ruling.score, Origin.RULING, ruling_id=item.ruling_id)
    if item.is_flagged:
        return Scored(item.entry_id, None, "")
    if tag := item.expert_tag or item.linguist_tag:
        return Scored(item.entry_id, tag.score, origin or Origin(tag.side), tag_id=tag.pk)
    return None  # an audited word outside the sample keeps its imported score
