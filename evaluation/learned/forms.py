from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.corpora.models import Corpus
from evaluation.learned.services import FEWEST_ENTRIES, MOST_ENTRIES, USUAL_ENTRIES


class LearnForm(forms.Form):
    corpus = forms.ChoiceField(label=_("Labelled texts"))
    entries = forms.IntegerField(
        label=_("Most words to suggest"),
        help_text=_("The words that weigh most are kept. A shorter list is quicker to review."),
        initial=USUAL_ENTRIES,
        min_value=FEWEST_ENTRIES,
        max_value=MOST_ENTRIES,
    )

    def __init__(self, data: Any, corpora: dict[str, Corpus]) -> None:
        super().__init__(data)
        self.fields["corpus"].choices = corpora  # type: ignore[attr-defined]
