"""The order in which words go into batches, and how many polar ones are left."""

from collections.abc import Sequence
from random import SystemRandom

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from annotation.batches.making import unbatched
from annotation.blindness import visible_entries
from lexicon_app.lexicons.models import RULED_NO_SCORE, EntryQuerySet
from lexicon_app.models import Lexicon, Origin, User
from tarazu_core.statistics.polar_words import (
    Remaining,
    Word,
    polar_first,
    polar_remaining,
    with_random_words,
)

MOST_READ = 4000  # of the scored words, and of the others, for an estimate
_LOTS, _SCATTER = 46_337, 28_638  # a prime and its golden section, whose product fits 32 bits


class Order(models.TextChoices):
    LISTED = "listed", _("As listed")
    POLAR = "polar", _("Likely polar and frequent first")


def words_in_order(
    lexicon: Lexicon, chosen: Sequence[int] | None, order: str, viewer: User
) -> list[int]:
    """The ids of the chosen entries, or else of all that wait for a batch."""
    ids = list(unbatched(lexicon).values_list("id", flat=True) if chosen is None else chosen)
    if order != Order.POLAR:
        return ids
    entries = visible_entries(viewer, lexicon).with_suggestion(hint="scaled")
    known = {row[0]: row[1:] for row in entries.values_list("id", F("hint"), "frequency")}
    ids = list(dict.fromkeys(ids))
    rows = [known.get(pk, (None, None)) for pk in ids]
    places = polar_first([abs(row[0] or 0) for row in rows], [row[1] or 0 for row in rows])
    ordered = [ids[at] for at in places]
    return with_random_words(ordered, SystemRandom()) if chosen is None else ordered


def polar_words_left(lexicon: Lexicon, viewer: User) -> Remaining | None:
    """Scores adopted from a file are left out: they are their own suggestions."""
    entries = visible_entries(viewer, lexicon).exclude(Q(origin=Origin.IMPORTED) | RULED_NO_SCORE)
    untagged = entries.filter(origin="")
    if not (count := untagged.count()):
        return None
    # This count reads only an index, and need not be exact.
    scored = lexicon.entries.exclude(origin__in=["", Origin.IMPORTED]).count()
    sample = _some(untagged, count) + _some(entries.exclude(origin=""), scored)
    return polar_remaining(sample, count)


def _some(entries: EntryQuerySet, count: int) -> list[Word]:
    """About MOST_READ of so many entries, scattered by their ids, or all if they are fewer."""
    drawn = entries.alias(lot=F("id") % _LOTS * _SCATTER % _LOTS)
    drawn = drawn.filter(lot__lt=_LOTS * MOST_READ // max(count, MOST_READ))
    rows = drawn.with_suggestion(hint="scaled").values_list("frequency", F("hint"), "score")
    return [
        Word(frequency or 0, abs(hint or 0), None if score is None else score != 0)
        for frequency, hint, score in rows
    ]
