from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.impact import MOST_MISSING, MOST_TRIED
from evaluation.runs.reviewing import MOST_ENTRIES, IdsField, PeopleForm
from lexicon_app.models import Score


class WeightiestForm(PeopleForm):
    top = forms.IntegerField(
        label=_("Top entries"), initial=100, min_value=0, max_value=MOST_ENTRIES
    )
    missing = forms.IntegerField(
        label=_("Missing words"), initial=25, min_value=0, max_value=MOST_MISSING
    )


class WhatIfForm(forms.Form):
    """The listed entries, a score named `score-ID` for any of them, and a word to add."""

    entry = IdsField(required=False)
    word = forms.CharField(required=False)

    def listed(self) -> list[int]:
        return list(dict.fromkeys(self.cleaned_data.get("entry", [])))[:MOST_TRIED]

    def tried(self) -> dict[int, int]:
        scores = {str(score): score for score in Score.values}
        chosen = ((pk, self.data.get(f"score-{pk}")) for pk in self.listed())
        return {pk: scores[score] for pk, score in chosen if score in scores}
