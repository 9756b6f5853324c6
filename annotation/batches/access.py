from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.models import Batch, SeatRole
from lexicon_app.models import User
from tarazu_core.errors import NotAllowed


def batch_for(user: User, batch_id: int) -> Batch:
    """The batch, for a supervisor or anyone who has tagged in it. To others it does not exist."""
    batches = Batch.objects.visible_to(user).select_related("lexicon", "linguist", "expert")
    return get_object_or_404(batches, pk=batch_id)


def own_side(batch: Batch, user: User) -> SeatRole:
    if side := batch.side_of(user):
        return side
    raise NotAllowed(_("You are neither the linguist nor the expert of this batch."))
