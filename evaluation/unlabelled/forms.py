from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.corpora.forms import TextsForm
from evaluation.runs.forms import SourceForm
from tarazu_core.scoring.options import LONGEST_SENTENCE


class SentenceForm(SourceForm):
    text = forms.CharField(max_length=LONGEST_SENTENCE, required=False)


class FileForm(SourceForm, TextsForm):
    file = forms.FileField(
        label=_("File"),
        help_text=_("A .txt file with one text a line, or a CSV, TSV, Excel or JSON file."),
    )
