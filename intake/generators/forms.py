from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.models import Lexicon
from tarazu_core.english.generator_settings import GENERATORS, WORDNET_REL, GeneratorSettings

_SEEDS = forms.Textarea(attrs={"rows": 2, "lang": "en", "dir": "ltr"})


class GenerateForm(forms.Form):
    generator = forms.ChoiceField(
        choices=[(code, generator.title) for code, generator in GENERATORS.items()],
        initial=WORDNET_REL,
    )
    positive = forms.CharField(
        label=_("Positive seed words"),
        initial=GeneratorSettings.positive,
        widget=_SEEDS,
        required=False,
    )
    negative = forms.CharField(
        label=_("Negative seed words"),
        initial=GeneratorSettings.negative,
        widget=_SEEDS,
        required=False,
        help_text=_("Dictionary forms, with commas between them."),
    )
    steps = forms.IntegerField(
        label=_("Steps from a seed (K)"),
        initial=GeneratorSettings.steps,
        required=False,
        help_text=_("More steps reach more words, less surely."),
    )
    limit = forms.FloatField(
        label=_("Strength at the last step (limit)"),
        initial=GeneratorSettings.limit,
        required=False,
        help_text=_("Between 0 and 1. A seed has strength 1, and each step weakens it."),
    )
    alpha = forms.FloatField(
        label=_("Share passed on (α)"),
        initial=GeneratorSettings.alpha,
        required=False,
        help_text=_("Between 0 and 1. The higher it is, the further sentiment spreads."),
    )
    lexicon = forms.ModelChoiceField(
        Lexicon.objects.filter(language="en"),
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

    def clean(self) -> dict[str, Any]:
        for name in self._settings():
            if name not in self.errors and self.cleaned_data[name] in (None, ""):
                self.add_error(name, self.fields[name].error_messages["required"])
        return self.cleaned_data

    def recipe(self) -> GeneratorSettings:
        settings = {name: self.cleaned_data[name] for name in self._settings()}
        return GeneratorSettings(self.cleaned_data["generator"], **settings)

    def _settings(self) -> tuple[str, ...]:
        chosen = self.cleaned_data.get("generator")
        return GENERATORS[chosen].settings if chosen else ()

    def settings_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each setting with the generators that read it, so that the page can hide the others."""
        names = dict.fromkeys(name for each in GENERATORS.values() for name in each.settings)
        return [
            (
                self[name],
                " ".join(code for code, each in GENERATORS.items() if name in each.settings),
            )
            for name in names
        ]
