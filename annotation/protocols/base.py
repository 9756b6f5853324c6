"""What a protocol decides, and what all protocols do alike.

Whoever calls a method that changes a batch holds the batch's lock, and saves the batch.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotation.models import Batch, Item, Seat, SeatRole
from annotation.scores import OfferedScore, set_scores
from lexicon_app.models import Origin, User


class Protocol(ABC):
    # Who gets which words

    roles: Sequence[SeatRole]

    @abstractmethod
    def deal_words(self, batch: Batch) -> None:
        """Decide who tags which words in the round that has just opened."""

    @abstractmethod
    def words_of(self, seat: Seat) -> QuerySet[Item]:
        """The seat's words in this round."""

    @abstractmethod
    def last_dealt(self, item: Item, seat: Seat) -> int | None:
        """The last round in which the word was among the seat's. None if it never was."""

    @abstractmethod
    def pass_on(self, old: Seat, new: Seat) -> None:
        """Give the new seat what it takes over from the one that ends."""

    # What each may see

    shows_related_scores: bool  # in the hints on the tagging screen

    @abstractmethod
    def shown_with(self, items: Sequence[Item], seat: Seat) -> list[dict[str, Any]]:
        """For each word, what the seat sees besides the word and its own tag."""

    # When a round ends

    can_end_early: bool  # with the answers that it has

    @abstractmethod
    def end_round(self, batch: Batch, by: User) -> None:
        """Accept, return or hold the batch, and record it. `by` was the last to submit."""

    # How tags become scores

    @abstractmethod
    def needs_ruling(self, item: Item) -> bool:
        """Whether the word's current tags should go before a supervisor now."""

    @abstractmethod
    def scores_of(self, batch: Batch, origin: Origin | None) -> list[OfferedScore]:
        """What the tags come to, as the batch is accepted. A word left out keeps its score."""

    def open_round(self, batch: Batch) -> None:
        batch.round += 1
        batch.seats.update(submitted=False)
        self.deal_words(batch)

    def send_back(self, batch: Batch) -> None:
        batch.state = Batch.State.RETURNED
        self.open_round(batch)

    def accept(self, batch: Batch, origin: Origin | None = None) -> None:
        """Give the entries their scores. `origin` says so if the batch has not passed."""
        unruled = set(batch.items.filter(ruling=None).values_list("entry_id", flat=True))
        scores = [each for each in self.scores_of(batch, origin) if each.entry_id in unruled]
        _close(batch, Batch.State.ACCEPTED, scores)
        # An override ends a round with no verdict, so some flags have yet to be queued.
        flagged = [each.entry_id for each in scores if each.score is None]
        batch.items.filter(entry__in=flagged).update(awaits_ruling=True)
        superseded = Item.objects.filter(entry__in=batch.items.values("entry"), awaits_ruling=True)
        superseded.exclude(batch=batch).update(awaits_ruling=False)

    def cancel(self, batch: Batch) -> None:
        _close(batch, Batch.State.CANCELLED, [])
        batch.items.filter(awaits_ruling=True).update(awaits_ruling=False)


def _close(batch: Batch, state: str, scores: Iterable[OfferedScore]) -> None:
    """The batch's rulings count, whatever becomes of its tags."""
    ruled = batch.items.exclude(ruling=None).select_related("ruling")
    set_scores(
        [*scores, *(OfferedScore.by_ruling(item.ruling) for item in ruled if item.ruling)], batch
    )
    batch.state, batch.closed_at = state, timezone.now()
    batch.items.update(is_open=False)
