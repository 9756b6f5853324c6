from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _

from annotation.blindness import visible_entries, visible_items
from annotation.models import Batch, Item, Ruling
from annotation.rulings.corrections import check_not_merged
from annotation.scores import OfferedScore, set_scores
from lexicon_app.bulk import chunks
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.people.access import require_supervisor
from lexicon_app.quick import quick_update
from tarazu_core.errors import Conflict

RULED_AT_ONCE = 500


class Verdict(NamedTuple):
    entry_id: int
    score: int | None  # None rules that it has no score
    seen: str  # from `seen_marks`, when the supervisor saw the entry
    comment: str = ""


def awaiting_ruling(viewer: User | None) -> QuerySet[Item]:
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
    entry.lexicon.refuse_if_archived()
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

    return _store_rulings({entry.pk: (score, comment)}, [item] if item else [], by)[0]


def seen_marks(entry_ids: Collection[int]) -> dict[int, str]:
    """For each entry, a text that changes whenever it is ruled on or its score changes."""
    latest = Ruling.objects.filter(entry=OuterRef("pk")).order_by("-id").values("id")[:1]
    rows = Entry.objects.values_list("id", Subquery(latest), "score", "origin")
    return {
        pk: f"{ruling or 0}/{score}/{origin}"
        for some in chunks(list(entry_ids))
        for pk, ruling, score, origin in rows.filter(pk__in=some)
    }


def rule_on_all(
    lexicon: Lexicon, verdicts: Sequence[Verdict], *, by: User, comment: str = ""
) -> set[int]:
    """As `rule_on`, in short transactions. Returns the ids of the entries that it left alone.

    Those have changed since the supervisor saw them, or are hidden, merged or in another lexicon.
    """
    require_supervisor(by)
    lexicon.refuse_if_archived()
    left: set[int] = set()
    for some in chunks(verdicts, RULED_AT_ONCE):
        ids = [each.entry_id for each in some]
        with transaction.atomic():
            items = Item.objects.filter(entry__in=ids).exclude(batch__state=Batch.State.CANCELLED)
            batches = Batch.objects.filter(pk__in=items.values("batch")).order_by("id")
            list(batches.select_for_update().values_list("id"))
            entries = Entry.objects.select_for_update(no_key=True).filter(pk__in=ids)
            list(entries.order_by("id").values_list("id"))
            free = visible_entries(by).filter(pk__in=ids, merged_into=None)
            owners, marks = dict(free.values_list("id", "lexicon")), seen_marks(ids)
            scores = {
                pk: (score, own_comment or comment)
                for pk, score, seen, own_comment in some
                if owners.get(pk) == lexicon.pk and marks[pk] == seen
            }
            latest = {item.entry_id: item for item in items if item.entry_id in scores}
            _store_rulings(scores, list(latest.values()), by)
        left.update(pk for pk in ids if pk not in scores)
    return left


def _store_rulings(
    scores: dict[int, tuple[int | None, str]], items: list[Item], by: User
) -> list[Ruling]:
    """Each score comes with its comment.

    `items` are the entries' places in the batches that they are ruled in, which are locked.
    """
    batches = Batch.objects.prefetch_related("seats").in_bulk({item.batch_id for item in items})
    batch_of = {item.entry_id: batches[item.batch_id] for item in items}
    rulings = {}
    for pk, (score, comment) in scores.items():
        batch = batch_of.get(pk)
        own = batch is not None and batch.seat_of(by) is not None
        rulings[pk] = Ruling(
            entry_id=pk, batch=batch, score=score, comment=comment, by=by, own_batch=own
        )
    Ruling.objects.bulk_create(rulings.values())
    rows = [(rulings[item.entry_id].pk, False, item.pk) for item in items]
    quick_update(Item, ["ruling_id", "awaits_ruling"], rows)
    earlier = Item.objects.filter(entry__in=scores, awaits_ruling=True, is_open=False)
    earlier.update(awaits_ruling=False)
    counting = defaultdict(list)
    for ruling in rulings.values():
        if not (ruling.batch and ruling.batch.is_open):
            counting[ruling.batch].append(OfferedScore.by_ruling(ruling))
    for batch, scored in counting.items():
        set_scores(scored, batch)
    return list(rulings.values())
