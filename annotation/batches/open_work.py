"""What a person's open batches mean for their account: the `OpenWork` of `lexicon_app.people`."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.batches.decisions import can_take, hand_over
from annotation.models import Batch, Seat, SeatRole
from lexicon_app.models import User


class SuccessorField(forms.ModelChoiceField):
    """Each choice says how many of the batches that person can take, if not all."""

    def __init__(self, person: User, role: SeatRole, count: int) -> None:
        able = User.objects.experts() if role is SeatRole.EXPERT else User.objects.active()
        label = ngettext(
            "Who takes over their %(count)d open batch as %(side)s?",
            "Who takes over their %(count)d open batches as %(side)s?",
            count,
        )
        super().__init__(
            able.exclude(pk=person.pk),
            label=label % {"count": count, "side": role.label},
            required=False,
            empty_label=_("Nobody yet: I will reassign them one by one"),
        )
        across = Seat.objects.filter(batch__in=_open_batches(person, role))
        across = across.exclude(role=role, ended=True)
        self.count, self.barred = count, Counter(across.values_list("user", flat=True))

    def label_from_instance(self, person: Any) -> str:
        if not (barred := self.barred[person.pk]):
            return str(person)
        text = _("%(person)s: can take %(free)d of %(count)d, having a part in the rest already")
        return text % {"person": person, "free": self.count - barred, "count": self.count}


class SuccessorsForm(forms.Form):
    """Asks, for each role in which this person has open batches, who takes them over."""

    def __init__(self, data: Any, person: User) -> None:
        super().__init__(data)
        for role in SeatRole:
            if count := _open_batches(person, role).count():
                self.fields[role.value] = SuccessorField(person, role, count)


def _open_batches(person: User, role: SeatRole | None = None) -> QuerySet[Batch]:
    return Batch.objects.open().tagged_by(person, role)


def is_expert(person: User) -> bool:
    return _open_batches(person, SeatRole.EXPERT).exists()


def are_blind_to_each_other(person: User, other: User) -> bool:
    """Whether both have had a seat in one open batch. Somebody who has left it stays blind."""
    shared = Batch.objects.open().filter(seats__user=person).values("pk")
    return Seat.objects.filter(batch__in=shared, user=other).exists()


def hand_over_all(person: User, successors: Mapping[str, User | None], *, by: User) -> int:
    left, reason = 0, _("%s has been removed.") % person
    for batch_id in _open_batches(person).order_by("id").values_list("id", flat=True):
        batch = Batch.objects.locked(batch_id)
        if not batch.is_open or not (seat := batch.seat_of(person)) or seat.ended:
            continue
        role = SeatRole(seat.role)
        successor = successors.get(role)
        if successor and can_take(batch, role, successor):
            hand_over(batch, role, successor, by=by, reason=reason, leaving=person)
        else:
            left += 1
    return left
