from collections import Counter
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from annotation.models import Batch, Seat, SeatRole
from lexicon_app.models import Role, User


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=gettext_lazy("Role"), choices=Role.choices)


class SuccessorField(forms.ModelChoiceField):
    """Each choice says how many of the batches that person can take, if not all."""

    def __init__(self, person: User, side: SeatRole, count: int) -> None:
        able = User.objects.active() if side is SeatRole.LINGUIST else User.objects.experts()
        label = ngettext(
            "Who takes over their %(count)d open batch as %(side)s?",
            "Who takes over their %(count)d open batches as %(side)s?",
            count,
        )
        super().__init__(
            able.exclude(pk=person.pk),
            label=label % {"count": count, "side": side.label},
            required=False,
            empty_label=_("Nobody yet: I will reassign them one by one"),
        )
        across = Seat.objects.filter(batch__in=_open_batches(person, side)).exclude(role=side)
        self.count, self.barred = count, Counter(across.values_list("user", flat=True))

    def label_from_instance(self, person: Any) -> str:
        if not (barred := self.barred[person.pk]):
            return str(person)
        text = _("%(person)s: can take %(free)d of %(count)d, being on the other side of the rest")
        return text % {"person": person, "free": self.count - barred, "count": self.count}


class SuccessorsForm(forms.Form):
    """Asks, for each side on which this person has open batches, who takes them over."""

    def __init__(self, data: Any, person: User) -> None:
        super().__init__(data)
        for side in SeatRole:
            if count := _open_batches(person, side).count():
                self.fields[side.value] = SuccessorField(person, side, count)


def _open_batches(person: User, side: SeatRole) -> QuerySet[Batch]:
    return Batch.objects.open().tagged_by(person, side)
