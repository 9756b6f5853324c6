"""Handing in a round's work, and taking it back."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.batches.access import own_seat
from annotation.models import Batch, Seat
from annotation.protocols import protocol_of
from lexicon_app.models import User
from tarazu_core.errors import Conflict


@transaction.atomic
def submit(batch: Batch, *, by: User, round_number: int | None = None) -> Batch:
    """Hand in this person's work in the open round. The round ends when everybody has."""
    seat = _seat_in_open_round(batch, by, round_number)
    batch, protocol = seat.batch, protocol_of(seat.batch)
    tagged = seat.tags_this_round()
    if waiting := protocol.words_of(seat).exclude(entry__in=tagged.values("entry")).count():
        raise Conflict(
            ngettext(
                "%d word still needs a score or a flag.",
                "%d words still need a score or a flag.",
                waiting,
            )
            % waiting
        )
    if (
        round_number is None
        and not seat.submitted
        and not tagged.filter(round=batch.round).exists()
    ):
        # It may be a repeat of the request that ended the round before.
        raise Conflict(
            _("Nothing has been tagged in round %d. To submit it unchanged, name the round.")
            % batch.round
        )
    seat.submitted = True
    seat.save()
    if all(each.submitted for each in batch.current_seats):
        protocol.end_round(batch, by)
    return batch


@transaction.atomic
def take_back(batch: Batch, *, by: User, round_number: int | None = None) -> Batch:
    """Undo `submit`, while somebody else is still at work."""
    seat = _seat_in_open_round(batch, by, round_number)
    seat.submitted = False
    seat.save()
    return seat.batch


def _seat_in_open_round(batch: Batch, by: User, round_number: int | None) -> Seat:
    batch = Batch.objects.locked(batch.pk)
    seat = own_seat(batch, by)
    if not batch.is_at_work or round_number not in (None, batch.round):
        raise Conflict(_("That round is over."))
    return seat
