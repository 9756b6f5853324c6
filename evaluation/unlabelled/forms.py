from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.corpora.forms import TextsForm
from evaluation.runs.forms import SourceForm
from lexicon_app.files.forms import LimitedFileInput
from tarazu_core.scoring.options import LONGEST_SENTENCE


class SentenceForm(SourceForm):
    text = forms.CharField(max_length=LONGEST_SENTENCE, required=False)


class FileForm(SourceForm, TextsForm):
    file = forms.FileField(
        label=_("File"),
        widget=LimitedFileInput,
        help_text=_("A .txt file with one text a line, or a CSV, TSV, Excel or JSON file."),
    )
    format = forms.ChoiceField(
        label=_("Format of the result"),
        required=False,
        choices=[("", _("The same as the file")), ("csv", "CSV"), ("xlsx", "Excel")],
    )
