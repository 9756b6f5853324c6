from collections.abc import Sequence

from django import forms
from django.http import QueryDict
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
    """The listed entries, and any number of typed words as `word`.

    A score is named `score-ID` for an entry, and `score-of-WORD` for a word that has none.
    """

    data: QueryDict
    entry = IdsField(required=False)

    def listed(self) -> list[int]:
        return list(dict.fromkeys(self.cleaned_data.get("entry", [])))[:MOST_TRIED]

    def words(self) -> list[str]:
        typed = (word.strip() for word in self.data.getlist("word"))
        return list(dict.fromkeys(filter(None, typed)))[:MOST_TRIED]

    def tried(self, rows: Sequence[int | str]) -> dict[int | str, int]:
        scores = {str(score): score for score in Score.values}
        chosen = ((row, self.data.get(self.field_of(row))) for row in rows)
        return {row: scores[score] for row, score in chosen if score in scores}

    @staticmethod
    def field_of(row: int | str) -> str:
        return f"score-of-{row}" if isinstance(row, str) else f"score-{row}"
