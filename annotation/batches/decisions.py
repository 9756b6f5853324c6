"""What a supervisor can do to a batch.

`version` is the batch's version on the page where the decision was taken. If the batch has moved
on since, the decision is refused, not applied to a state that nobody looked at.
"""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.making import check_person
from annotation.batches.panels import check_raters
from annotation.gold.practice import check_qualified
from annotation.models import Batch, BatchEvent, SeatRole
from annotation.protocols import protocol_of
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


def _is_audit(batch: Batch) -> bool:
    return all(seat.role == SeatRole.EXPERT for seat in batch.current_seats)


def _require_reason(reason: str) -> None:
    if not reason.strip():
        raise TarazuError(_("Give a reason. It is kept with the batch."))


@transaction.atomic
def override(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    batch = _open_batch(batch, by, version)
    if batch.state == State.TAGGING:
        raise Conflict(_("Only a held or returned batch can be accepted outside the gate."))
    _require_reason(reason)
    protocol_of(batch).accept(batch, Origin.OVERRIDE)
    batch.record(Kind.OVERRIDDEN, by, reason)


@transaction.atomic
def return_batch(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    batch = _open_batch(batch, by, version)
    if batch.state != State.HELD:
        raise Conflict(_("Only a held batch can be returned."))
    if _is_audit(batch):
        raise Conflict(_("An audit has no linguist to go back to. Give the batch to one."))
    _require_reason(reason)
    protocol_of(batch).send_back(batch)
    batch.record(Kind.RETURNED, by, reason)


@transaction.atomic
def close_panel(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    """Judge a panel on the answers that it has, without waiting for the rest."""
    batch = _open_batch(batch, by, version)
    if not (protocol_of(batch).can_end_early and batch.is_at_work):
        raise Conflict(_("Only a panel that is still being tagged can be closed early."))
    if not batch.tags.filter(applied=True).exists():
        raise Conflict(_("This batch has no answers yet. Cancel it instead."))
    _require_reason(reason)
    batch.record(Kind.CLOSED_EARLY, by, reason)
    protocol_of(batch).end_round(batch, by)


@transaction.atomic
def cancel(batch: Batch, *, by: User, reason: str, version: int | None = None) -> None:
    """Frees the entries. The rulings count, and the tags stay in each entry's history."""
    batch = _open_batch(batch, by, version)
    _require_reason(reason)
    protocol_of(batch).cancel(batch)
    batch.record(Kind.CANCELLED, by, reason)


@transaction.atomic
def reassign(
    batch: Batch,
    role: SeatRole,
    to: User,
    *,
    by: User,
    reason: str,
    version: int | None = None,
    leaving: User | None = None,
) -> None:
    """Hand a seat over. `leaving` says which rater's. A held batch gets a new round."""
    batch = _open_batch(batch, by, version)
    _require_reason(reason)
    hand_over(batch, role, to, by=by, reason=reason, leaving=leaving)
    if batch.state == State.HELD and not _is_audit(batch):
        protocol_of(batch).send_back(batch)
        batch.record(Kind.RETURNED, by)


def hand_over(
    batch: Batch, role: SeatRole, to: User, *, by: User, reason: str, leaving: User | None = None
) -> None:
    """In a locked batch, end a seat and open another. `leaving` says which rater's."""
    check_person(to, role)
    names = {"person": to, "batch": batch}
    seats = [seat for seat in batch.current_seats if seat.role == role]
    if any(seat.user == to for seat in seats):
        raise TarazuError(_("%(person)s already has %(batch)s.") % names)
    if not can_take(batch, role, to):
        raise TarazuError(_("%(person)s has been on the other side of %(batch)s.") % names)
    protocol, is_rater = protocol_of(batch), role == SeatRole.RATER
    old = next((seat for seat in seats if not is_rater or seat.user == leaving), None)
    if role not in protocol.roles or (is_rater and old is None):
        raise TarazuError(_("Choose whose place is handed over."))
    if is_rater:
        check_raters(batch.lexicon, [to])
    if role == SeatRole.LINGUIST:
        check_qualified(batch.lexicon, to)
    if old is None and batch.state != State.HELD:
        raise Conflict(
            _("This batch was made for one person. Its words can go into a new one later.")
        )
    state = {"ended": False, "submitted": False}
    new = batch.seats.update_or_create(user=to, role=role, defaults=state)[0]
    if old:
        protocol.pass_on(old, new)
        old.ended = True
        old.save()
    batch.record(Kind.REASSIGNED, by, reason, detail=f"{old.user if old else '–'} → {to}")


def can_take(batch: Batch, role: str, person: User) -> bool:
    """Nobody takes a seat in a batch after having had one with another role, or holds two."""
    earlier = batch.seat_of(person)
    return earlier is None or (earlier.ended and earlier.role == role)
