"""Leaving a rater's answers out of a lexicon's means, and counting them again."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.models import Item, ScoreChange, SeatRole
from annotation.ratings import (
    Pool,
    accepted_panels,
    current_in,
    merged_ids,
    panel_scores,
    people_set_aside,
    pool_again,
)
from annotation.scores import OfferedScore, set_scores
from lexicon_app.bulk import chunks
from lexicon_app.models import Entry, Lexicon, Origin, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict, TarazuError


@transaction.atomic
def set_aside(lexicon: Lexicon, person: User, aside: bool, *, by: User, reason: str = "") -> None:
    """Recompute the words that the person rated. `aside=False` undoes it."""
    require_supervisor(by)
    Lexicon.objects.locked(lexicon.pk).refuse_if_archived()
    if aside == (person.pk in people_set_aside(lexicon)):
        already = _("%s is already set aside.") if aside else _("%s is not set aside.")
        raise Conflict(already % person)
    if not lexicon.batches.filter(seats__user=person, seats__role=SeatRole.RATER).exists():
        raise TarazuError(_("%s has not been a rater in this lexicon.") % person)
    if aside and not reason.strip():
        raise TarazuError(_("Give a reason. It is kept in the history of each word."))
    lexicon.set_asides.create(person=person, aside=aside, reason=reason, by=by)

    rated = current_in(accepted_panels(lexicon)).filter(author=person).values_list("entry_id")
    merged = merged_ids(lexicon)
    pools = pool_again(lexicon, sorted({merged.get(pk, pk) for (pk,) in rated}))
    by_panels = Entry.objects.filter(lexicon=lexicon, origin=Origin.PANEL)
    panels_own = set(by_panels.values_list("id", flat=True))
    items = _latest_items(lexicon, merged)
    unruled = {pk: pool for pk, pool in pools.items() if items[pk].ruling_id is None}
    # Only a score that the panel gave is taken away.
    offers = [
        each
        for each in panel_scores(unruled)
        if each.score is not None or each.entry_id in panels_own
    ]
    set_scores(offers)
    unflagged = (each.entry_id for each in offers if not pools[each.entry_id].is_flagged)
    _offer_earlier([pk for pk in unflagged if pk in panels_own])
    _queue_flagged(lexicon, unruled, items)


def _latest_items(lexicon: Lexicon, merged: dict[int, int]) -> dict[int, Item]:
    """Each word's place in the last accepted panel that had it."""
    items = Item.objects.filter(batch__in=accepted_panels(lexicon))
    latest = {item.entry_id: item for item in items.only("entry", "ruling", "awaits_ruling")}
    return {kept: latest[pk] for pk, kept in merged.items() if pk in latest} | latest


def _offer_earlier(entry_ids: list[int]) -> None:
    """Offer each word the score that a panel replaced.

    It is taken if no answer is left, or if it is checked and later than all that are left.
    """
    earlier: dict[int, OfferedScore] = {}
    changes = ScoreChange.objects.exclude(origin=Origin.PANEL, imported_before=None)
    for some in chunks(entry_ids):
        for change in changes.filter(entry__in=some).select_related("ruling", "tag"):
            if change.origin == Origin.PANEL:
                imported = OfferedScore(change.entry_id, change.imported_before, Origin.IMPORTED)
                earlier[change.entry_id] = imported
            elif change.ruling:
                earlier[change.entry_id] = OfferedScore.by_ruling(change.ruling)
            elif change.tag:
                earlier[change.entry_id] = OfferedScore.by_tag(change.tag, change.origin)
            else:
                earlier.pop(change.entry_id, None)
    set_scores(earlier.values(), restoring=True)


def _queue_flagged(lexicon: Lexicon, pools: dict[int, Pool], items: dict[int, Item]) -> None:
    """With one rater more or fewer, the flags on a word may pass the half either way."""
    unscored = set(lexicon.entries.filter(score=None, checked=False).values_list("id", flat=True))
    waiting = {pk for pk, pool in pools.items() if pool.is_flagged and pk in unscored}
    settled = {pk for pk, pool in pools.items() if not pool.is_flagged}
    for flagged, entry_ids in (True, waiting), (False, settled):
        moved = [items[pk].pk for pk in entry_ids if items[pk].awaits_ruling != flagged]
        for some in chunks(moved):
            Item.objects.filter(pk__in=some).update(awaits_ruling=flagged)
