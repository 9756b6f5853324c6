from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.blindness import visible_entries, visible_items
from annotation.models import Batch, Item, Ruling
from annotation.rulings.corrections import check_not_merged, correct_entry, set_retired
from annotation.scores import Scored, set_scores
from lexicon_app.models import Entry, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict


def awaiting_ruling(viewer: User) -> QuerySet[Item]:
    """The flags and disagreements that this supervisor may see, in every lexicon."""
    return visible_items(viewer).filter(awaits_ruling=True, entry__retired=False)


def awaiting_after_acceptance() -> QuerySet[Item]:
    """Where such an item's entry has no score, a flag is why: it is shown as flagged."""
    return Item.objects.filter(awaits_ruling=True, batch__state=Batch.State.ACCEPTED)


def latest_ruling_id(entry: Entry) -> int:
    """What a ruling's form sends back as `after`."""
    return entry.rulings.values_list("id", flat=True).last() or 0


@transaction.atomic
def rule_on(
    entry: Entry,
    score: int | None,
    *,
    by: User,
    comment: str = "",
    batch: Batch | None = None,
    after: int | None = None,
) -> Ruling:
    """Rule on the entry in `batch`, by default its latest.

    In an open batch the ruling counts once that is closed; otherwise it counts at once.
    """
    require_supervisor(by)
    items = entry.items.exclude(batch__state=Batch.State.CANCELLED)
    item = (items.filter(batch=batch) if batch else items).last()
    locked = Batch.objects.locked(item.batch_id) if item else None
    check_not_merged(Entry.objects.select_for_update(no_key=True).get(pk=entry.pk))
    if (batch and not item) or (locked and locked.state == Batch.State.CANCELLED):
        raise Conflict(_("That batch has been cancelled."))
    if item and items.filter(pk__gt=item.pk, batch__state=Batch.State.ACCEPTED).exists():
        raise Conflict(_("A later batch has scored this word. Rule on it from its history."))
    if not visible_entries(by).filter(pk=entry.pk).exists():
        raise Conflict(_("This word is in your own blind sample. Rule on it after the round."))
    if after not in (None, latest_ruling_id(entry)):
        raise Conflict(_("Somebody else has just ruled on this word. Check it and try again."))

    own = locked is not None and locked.seat_of(by) is not None
    ruling = entry.rulings.create(batch=locked, score=score, comment=comment, by=by, own_batch=own)
    if item:
        items.filter(pk=item.pk).update(ruling=ruling, awaits_ruling=False)
    if not (locked and locked.is_open):
        set_scores([Scored.by_ruling(ruling)], locked)
    return ruling


@transaction.atomic
def settle(
    item: Item,
    score: int | None,
    *,
    spelling: str,
    pos: str,
    retired: bool,
    comment: str,
    after: int,
    by: User,
) -> None:
    """Rule on a word of the queue, and correct, retire or restore it in the same step.

    `item.entry` holds the spelling, part of speech and retirement that the supervisor saw.
    """
    seen = item.entry
    Batch.objects.locked(item.batch_id)  # batch, lexicon, entry: the order in which all others lock
    if not Entry.objects.filter(pk=seen.pk, retired=seen.retired).exists():
        raise Conflict(_("Somebody else has just ruled on this word. Check it and try again."))
    if (spelling, pos) != (seen.spelling, seen.pos):
        correct_entry(seen, spelling, pos, by=by, reason=comment)
    if retired != seen.retired:
        set_retired(seen, retired, by=by, reason=comment)
    rule_on(seen, score, by=by, comment=comment, batch=item.batch, after=after)
