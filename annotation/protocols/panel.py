"""A panel: several raters each tag every word blind, and a word's score is their mean.

A round's report, in version 1, holds `statistics` (α at each level) and `words`. Each word has its
`id` and its `answers`: pairs of a rater's id and their score, which is None for a flag.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from annotation.gold.checks import hold_for_checks, judge_checks
from annotation.models import Batch, BatchEvent, Item, Seat, SeatRole
from annotation.protocols.base import Protocol
from annotation.ratings import (
    Pool,
    current_in,
    panel_scores,
    people_set_aside,
    pool_again,
    pools_of,
)
from annotation.scores import OfferedScore
from lexicon_app.models import Origin, User
from tarazu_core.statistics.agreement import alphas

REPORT_VERSION = 1
_PRIME = 2**31 - 1  # the product of two numbers below it fits a database's integer
_ROUNDING = 1e-9
Kind = BatchEvent.Kind


class Panel(Protocol):
    roles = (SeatRole.RATER,)
    shows_related_scores = False
    can_end_early = True

    def deal_words(self, batch: Batch) -> None:
        batch.rounds.create(
            number=batch.round, sample=[], sample_size=0, least_alpha=batch.lexicon.least_alpha
        )

    def words_of(self, seat: Seat) -> QuerySet[Item]:
        """Shuffled by the seat, so the order is the same on every page, screen and sheet."""
        random = Random(seat.pk)
        factor, shift = (random.randrange(1, _PRIME) for _ in range(2))
        spread = (Cast("entry_id", BigIntegerField()) * factor + shift) % _PRIME
        return seat.batch.dealt_items.annotate(place=spread * spread % _PRIME).order_by(
            "place", "id"
        )

    def last_dealt(self, item: Item, seat: Seat) -> int | None:
        return seat.batch.round

    def pass_on(self, old: Seat, new: Seat) -> None:
        """Nothing: a rater may see nobody's answers. Those of the one who left still count."""

    def shown_with(self, items: Sequence[Item], seat: Seat) -> list[dict[str, Any]]:
        return [{} for _ in items]

    def end_round(self, batch: Batch, by: User) -> None:
        current, pools = batch.rounds.get(number=batch.round), _counted(batch)
        statistics = alphas(pool.scores for pool in pools.values())
        everybody = pools_of(current_in([batch]), without=())
        words = [
            {"id": pk, "answers": list(each.answers.items())} for pk, each in everybody.items()
        ]
        current.report = {"version": REPORT_VERSION, "statistics": statistics, "words": words}
        current.sample, current.sample_size = sorted(everybody), len(everybody)
        alpha = statistics["alpha_interval"]
        current.passed = alpha is not None and alpha + _ROUNDING >= current.least_alpha
        if failed_checks := judge_checks(batch, without=people_set_aside(batch.lexicon)):
            _queue_flagged(batch, pools)
            hold_for_checks(batch, failed_checks)
        elif current.passed:
            self.accept(batch)
            batch.record(Kind.AGREED)
        else:
            _queue_flagged(batch, pools)
            batch.state = Batch.State.HELD
            batch.record(Kind.HELD_NO_ALPHA if alpha is None else Kind.HELD_ALPHA)
        current.outcome, current.judged_at = batch.state, timezone.now()
        current.save()

    def needs_ruling(self, item: Item) -> bool:
        """Flags are counted when a round ends, so saving a tag changes nothing here."""
        return item.awaits_ruling

    def scores_of(self, batch: Batch, origin: Origin | None) -> list[OfferedScore]:
        """The origin is the panel, also if a supervisor accepts it."""
        pools = _counted(batch)
        _queue_flagged(batch, pools)
        return panel_scores(pool_again(batch.lexicon, list(pools), accepting=batch))


def _counted(batch: Batch) -> dict[int, Pool]:
    return pools_of(current_in([batch]), without=people_set_aside(batch.lexicon))


def _queue_flagged(batch: Batch, pools: dict[int, Pool]) -> None:
    flagged = [pk for pk, pool in pools.items() if pool.is_flagged]
    batch.items.filter(awaits_ruling=True).update(awaits_ruling=False)
    batch.items.filter(entry__in=flagged, ruling=None).update(awaits_ruling=True)
