from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from annotation.models import Batch, Side
from lexicon_app.models import Role, User


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=gettext_lazy("Role"), choices=Role.choices)


class SuccessorsForm(forms.Form):
    """Asks, for each side on which this person has open batches, who takes them over."""

    def __init__(self, data: Any, person: User) -> None:
        super().__init__(data)
        able = {Side.LINGUIST: User.objects.linguists(), Side.EXPERT: User.objects.experts()}
        for side in Side:
            if count := Batch.objects.open().filter(**{side.value: person}).count():
                label = ngettext(
                    "Who takes over their %(count)d open batch as %(side)s?",
                    "Who takes over their %(count)d open batches as %(side)s?",
                    count,
                )
                self.fields[side.value] = forms.ModelChoiceField(
                    able[side].exclude(pk=person.pk),
                    label=label % {"count": count, "side": side.label},
                    required=False,
                    empty_label=_("Nobody yet: I will reassign them one by one"),
                )
