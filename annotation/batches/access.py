from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.models import Batch, Seat
from lexicon_app.models import User
from tarazu_core.errors import NotAllowed


def batch_for(user: User, batch_id: int) -> Batch:
    """The batch, for a supervisor or anyone who has tagged in it. To others it does not exist."""
    batches = Batch.objects.visible_to(user).with_people()
    return get_object_or_404(batches, pk=batch_id)


def own_seat(batch: Batch, user: User) -> Seat:
    if (seat := batch.seat_of(user)) and not seat.ended:
        return seat
    raise NotAllowed(_("You have no part in this batch now."))
