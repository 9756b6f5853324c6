"""Handing in a round's work, and taking it back."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.batches.access import own_side
from annotation.models import Batch, BatchEvent, SeatRole
from annotation.protocols.base import accept
from annotation.protocols.gate import _judge
from lexicon_app.models import Origin, User
from tarazu_core.errors import Conflict

Kind = BatchEvent.Kind


def _in_open_round(batch: Batch, by: User, round_number: int | None) -> tuple[Batch, SeatRole]:
    batch = Batch.objects.locked(batch.pk)
    side = own_side(batch, by)
    if not batch.is_at_work or round_number not in (None, batch.round):
        raise Conflict(_("That round is over."))
    return batch, side


@transaction.atomic
def submit(batch: Batch, *, by: User, round_number: int | None = None) -> Batch:
    """Close this person's side of the open round, and judge it if both sides are in."""
    batch, side = _in_open_round(batch, by, round_number)
    answered = (
        {"expert_tag__round": batch.round}
        if side is SeatRole.EXPERT
        else {"linguist_tag__isnull": False}
    )
    if waiting := batch.work_of(side).exclude(**answered).count():
        raise Conflict(
            ngettext(
                "%d word still needs a score or a flag.",
                "%d words still need a score or a flag.",
                waiting,
            )
            % waiting
        )
    setattr(batch, f"{side}_submitted", True)
    if batch.expert_id is None:
        accept(batch, Origin.SINGLE)
        batch.record(Kind.SINGLE, by)
    elif batch.linguist_submitted and batch.expert_submitted:
        _judge(batch)
    else:
        batch.save()
    return batch


@transaction.atomic
def take_back(batch: Batch, *, by: User, round_number: int | None = None) -> None:
    """Undo `submit`, while the other side is still at work."""
    batch, side = _in_open_round(batch, by, round_number)
    setattr(batch, f"{side}_submitted", False)
    batch.save()
