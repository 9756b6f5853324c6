from copy import deepcopy
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from intake.generators.registry import Settings, all_fields, generators
from lexicon_app.models import Lexicon


class GenerateForm(forms.Form):
    """It shows every generator's settings, and validates those of the chosen one."""

    use_required_attribute = False  # the browser would insist on the hidden ones too

    generator = forms.ChoiceField(
        choices=lambda: [(code, each.title) for code, each in generators().items()],
        initial=lambda: next(iter(generators())),
    )
    lexicon = forms.ModelChoiceField(
        Lexicon.objects.in_use(),
        label=_("Put the words in"),
        to_field_name="slug",
        required=False,
        empty_label=_("A new lexicon"),
        help_text=_("Generating again changes suggestions only, never an accepted score."),
    )
    name = forms.CharField(
        label=_("Name of the new lexicon"),
        max_length=120,
        required=False,
        help_text=_("Leave it empty to name it after the generator."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.generators = list(generators().values())
        self.fields |= deepcopy(all_fields())

    def clean(self) -> dict[str, Any]:
        if chosen := generators().get(self.cleaned_data.get("generator", "")):
            for name in all_fields().keys() - chosen.fields.keys():
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)
        return self.cleaned_data

    def settings(self) -> Settings:
        return {name: self.cleaned_data[name] for name in all_fields().keys() & self.cleaned_data}

    def settings_fields(self) -> list[tuple[forms.BoundField, list[int]]]:
        """Each setting with the places of the generators that read it, for the page to hide it."""
        return [
            (self[name], [at for at, each in enumerate(self.generators, 1) if name in each.fields])
            for name in all_fields()
        ]
