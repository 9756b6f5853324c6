from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.decisions import can_take, hand_over
from annotation.models import Batch, SeatRole
from lexicon_app.models import Role, User
from tarazu_core.errors import Conflict, NotAllowed


def _lock(person: User, by: User) -> User:
    """Supervisors take turns, and none changes themselves, so one always remains."""
    supervisors = User.objects.filter(role=Role.SUPERVISOR, is_active=True).order_by("id")
    if by not in supervisors.select_for_update(no_key=True):
        raise NotAllowed(_("Only a supervisor can do that."))
    if person == by:
        raise Conflict(_("Another supervisor must do that for you."))
    return User.objects.get(pk=person.pk)


@transaction.atomic
def change_role(person: User, role: str, *, by: User) -> None:
    person = _lock(person, by)
    if role == Role.LINGUIST and Batch.objects.open().tagged_by(person, SeatRole.EXPERT).exists():
        raise Conflict(_("%s is the expert of an open batch. Reassign that first.") % person)
    person.role = Role(role)
    person.save(update_fields=["role"])


@transaction.atomic
def remove_person(person: User, successors: Mapping[SeatRole, User | None], *, by: User) -> int:
    """Deactivate them and hand their open batches on. Their tags stay under their name.

    Returns how many batches are still theirs: those with no successor, or one who has been on the
    other side. The supervisor's home page lists them until they are reassigned.
    """
    person = _lock(person, by)
    left, reason = 0, _("%s has been removed.") % person
    for batch_id in (
        Batch.objects.open().tagged_by(person).order_by("id").values_list("id", flat=True)
    ):
        batch = Batch.objects.locked(batch_id)
        if not batch.is_open or not (seat := batch.seat_of(person)) or seat.ended:
            continue
        role = SeatRole(seat.role)
        successor = successors.get(role)
        if successor and can_take(batch, role, successor):
            hand_over(batch, role, successor, by=by, reason=reason)
        else:
            left += 1
    person.is_active = False
    person.set_unusable_password()  # which ends their sign-ins and their links
    person.save()
    person.tokens.all().delete()
    return left


@transaction.atomic
def restore_person(person: User, *, by: User) -> None:
    person = _lock(person, by)
    person.is_active = True
    person.save(update_fields=["is_active"])
