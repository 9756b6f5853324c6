from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.batches.forms import EntryIdsField
from annotation.batches.offer import usual_people
from evaluation.impact import MOST_ENTRIES, MOST_MISSING, MOST_TRIED
from lexicon_app.models import Lexicon, PartOfSpeech, Score, User
from tarazu_core.formats.candidates import Candidate


class PeopleForm(forms.Form):
    linguist = forms.ModelChoiceField(
        User.objects.linguists(), label=_("Linguist"), empty_label=None
    )
    expert = forms.ModelChoiceField(
        User.objects.experts(), label=_("Expert"), required=False, empty_label=_("No expert")
    )

    @classmethod
    def for_lexicon(
        cls, lexicon: Lexicon, supervisor: User, data: Any = None, **initial: Any
    ) -> Self:
        usual = usual_people(lexicon, supervisor)
        people = {"linguist": usual["linguists"][0], "expert": usual["expert"]}
        return cls(data, initial=people | initial)


class WeightiestForm(PeopleForm):
    top = forms.IntegerField(
        label=_("Top entries"), initial=100, min_value=0, max_value=MOST_ENTRIES
    )
    missing = forms.IntegerField(
        label=_("Missing words"), initial=25, min_value=0, max_value=MOST_MISSING
    )


class IdsField(EntryIdsField):
    """The values of ticked boxes. One box may stand for several entries."""

    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[int]:
        return super().clean(",".join(value or ())) or []


class WordsField(forms.Field):
    """Ticked words that had no score, each as `part of speech|sense|word`."""

    widget = forms.MultipleHiddenInput

    def to_python(self, values: Any) -> list[Candidate]:
        words = [value.split("|", 2) for value in values or () if "\0" not in value]
        if not all(len(parts) == 3 and parts[0] in PartOfSpeech.values for parts in words):
            raise forms.ValidationError(_("The list of words is damaged. Choose them again."))
        return [Candidate(word, pos, sense) for pos, sense, word in words]


class EntriesForm(PeopleForm):
    entry = IdsField(required=False)
    word = WordsField(required=False)

    def clean(self) -> None:
        if not (self.data.get("entry") or self.data.get("word")):
            raise forms.ValidationError(_("Tick the words to send."))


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
