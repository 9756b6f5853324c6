from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.files.forms import AUTOMATIC, ENCODINGS, LimitedFileInput
from tarazu_core.formats.refusals import MAX_ROWS
from tarazu_core.formats.word_classes import TAGSETS


class SeveralFilesInput(LimitedFileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, file) for file in data or [None]]


class ExtractForm(forms.Form):
    corpus = SeveralFilesField(
        label=_("Corpus files"),
        help_text=_("CoNLL-U, word/TAG, a tag in angle brackets after each word, or plain text."),
    )
    top = forms.IntegerField(
        label=_("How many words"),
        min_value=1,
        max_value=MAX_ROWS,
        initial=2000,
        help_text=_("The most frequent. A spelling counts once for each part of speech."),
    )
    collocations = forms.IntegerField(
        label=_("How many collocations"),
        min_value=0,
        max_value=MAX_ROWS,
        initial=0,
        help_text=_("The two-word phrases that belong together most strongly, as extra entries."),
    )
    tagset = forms.ChoiceField(
        label=_("Tagset"),
        required=False,
        choices=[AUTOMATIC, *((name, tagset.title) for name, tagset in TAGSETS.items())],
    )
    encoding = forms.ChoiceField(label=_("Encoding"), required=False, choices=ENCODINGS)
