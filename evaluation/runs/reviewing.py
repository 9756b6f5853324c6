"""Sending words to review, from a text, a run's weightiest words or second opinions."""

from collections.abc import Sequence
from typing import Any, Self

from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from annotation.batches.forms import EntryIdsField
from annotation.batches.making import make_batches
from annotation.batches.views import usual_people
from annotation.models import Batch
from evaluation.corpora.models import Corpus
from evaluation.runs.models import Review
from lexicon_app.models import Lexicon, PartOfSpeech, User
from tarazu_core.formats.candidates import Candidate

MOST_ENTRIES = 5000


class PeopleForm(forms.Form):
    linguist = forms.ModelChoiceField(User.objects.active(), label=_("Linguist"), empty_label=None)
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


@transaction.atomic
def send_for_review(
    lexicon: Lexicon,
    entry_ids: Sequence[int],
    chosen_on: Corpus | None,
    purpose: str,
    *,
    linguist: User,
    expert: User | None,
    by: User | None,
) -> list[Batch]:
    """Make the batches, and note the corpus that chose their words so that later runs say so."""
    batches = make_batches(
        lexicon, entry_ids, linguists=[linguist], expert=expert, purpose=purpose, by=by
    )
    if chosen_on:
        Review.objects.bulk_create(Review(batch=batch, corpus=chosen_on) for batch in batches)
    return batches
