"""What a supervisor can do to a batch.

`version` is the batch's version on the page where the decision was taken. If the batch has moved
on since, the decision is refused, not applied to a state that nobody looked at.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.making import check_person
from annotation.models import Batch, BatchEvent, SeatRole
from annotation.protocols.base import accept, close
from annotation.protocols.gate import send_back
from lexicon_app.models import Origin, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict, TarazuError

State, Kind = Batch.State, BatchEvent.Kind


def _open_batch(batch: Batch, by: User, version: int | None) -> Batch:
    require_supervisor(by)
    batch = Batch.objects.locked(batch.pk)
    if version not in (None, batch.version):
        raise Conflict(_("The batch changed while you were looking at it. Check it and try again."))
    if not batch.is_open:
        raise Conflict(_("This batch is closed."))
    return batch


def _require(reason: str) -> None:
    if not reason.strip():
        raise TarazuError(_("Give a reason. It is kept with the batch."))


@transaction.atomic
def override(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    batch = _open_batch(batch, by, version)
    if batch.state == State.TAGGING:
        raise Conflict(_("Only a held or returned batch can be accepted outside the gate."))
    _require(reason)
    accept(batch, Origin.OVERRIDE)
    batch.record(Kind.OVERRIDDEN, by, reason)


@transaction.atomic
def return_batch(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    batch = _open_batch(batch, by, version)
    if batch.state != State.HELD:
        raise Conflict(_("Only a held batch can be returned."))
    if not batch.linguist_id:
        raise Conflict(_("An audit has no linguist to go back to. Give the batch to one."))
    _require(reason)
    send_back(batch)
    batch.record(Kind.RETURNED, by, reason)


@transaction.atomic
def cancel(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    """Frees the entries. The tags stay in each entry's history."""
    batch = _open_batch(batch, by, version)
    _require(reason)
    close(batch, State.CANCELLED)
    batch.items.filter(awaits_ruling=True).update(awaits_ruling=False)
    batch.record(Kind.CANCELLED, by, reason)


@transaction.atomic
def reassign(
    batch: Batch, side: SeatRole, to: User, *, by: User, reason: str, version: int | None = None
) -> None:
    """The newcomer goes on from the tags that are there. A held batch gets a new round."""
    batch = _open_batch(batch, by, version)
    _require(reason)
    hand_over(batch, side, to, by=by, reason=reason)
    if batch.state == State.HELD and batch.linguist_id:
        send_back(batch)
        batch.record(Kind.RETURNED, by)


def hand_over(batch: Batch, side: SeatRole, to: User, *, by: User, reason: str) -> None:
    """Change the person on one side of a locked batch, and nothing else."""
    check_person(to, side)
    names = {"person": to, "batch": batch}
    if batch.has_been_on(to) is side.other:
        raise TarazuError(_("%(person)s has been on the other side of %(batch)s.") % names)
    before = getattr(batch, side)
    if before == to:
        raise TarazuError(_("%(person)s already has %(batch)s.") % names)
    if before is None and batch.state != State.HELD:
        raise Conflict(
            _("This batch was made for one person. Its words can go into a new one later.")
        )
    setattr(batch, side, to)
    batch.assignments.get_or_create(user=to, side=side)
    batch.record(Kind.REASSIGNED, by, reason, detail=f"{before or '–'} → {to}")
