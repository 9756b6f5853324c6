"""The order in which words go into batches, and how many polar ones are left."""

from collections.abc import Sequence
from random import SystemRandom

from django.db import models
from django.db.models import Case, Count, F, Q, When
from django.db.models.functions import Abs, Cast, Coalesce
from django.utils.translation import gettext_lazy as _

from annotation.batches.making import unbatched
from annotation.blindness import visible_entries
from lexicon_app.lexicons.models import MOST_FREQUENT, RULED_NO_SCORE
from lexicon_app.models import Lexicon, Origin, User
from tarazu_core.statistics.polar_words import (
    FEWEST_TAGGED,
    STEPS,
    Alike,
    Remaining,
    band_limits,
    polar_first,
    polar_remaining,
    with_random_words,
)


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
    listed = list(entries.order_by(MOST_FREQUENT).values_list("frequency", "score"))
    of_tagged = [frequency or 0 for frequency, score in listed if score is not None]
    if not FEWEST_TAGGED <= len(of_tagged) < len(listed):
        return None
    limits = band_limits([frequency or 0 for frequency, _score in listed], of_tagged)
    banded = entries.with_suggestion(hint="scaled").values(
        band=Case(*(When(frequency__gt=n, then=at) for at, n in enumerate(limits)), default=-1),
        step=Cast(Abs(Coalesce("hint", 0.0)) * STEPS, models.IntegerField()),
    )
    rows = banded.annotate(
        all=Count("pk"), tagged=Count("score"), neutral=Count("pk", filter=Q(score=0))
    ).values_list("band", "step", "all", "tagged", "neutral")
    return polar_remaining(
        [
            Alike(band, step / STEPS, tagged, tagged - neutral, count - tagged)
            for band, step, count, tagged, neutral in rows
        ]
    )
