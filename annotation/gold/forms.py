from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.models import LONGEST_COMMENT
from lexicon_app.files.forms import LimitedFileInput, TableForm
from tarazu_core.scale import SCALE


class GoldListForm(TableForm):
    """All but the file are the reader's options."""

    file = forms.FileField(label=_("A table of words and scores"), widget=LimitedFileInput)
    word_column = forms.CharField(label=_("Column of words"), required=False)
    score_column = forms.CharField(label=_("Column of scores"), required=False)
    scale = forms.CharField(label=_("Scale"), required=False, help_text=_("As in -2:2 or 1:9."))
    labels = forms.CharField(label=_("What the labels mean"), required=False)


class TickedForm(forms.Form):
    """A ticked row: the score that the supervisor saw, and the note that they typed."""

    score = forms.IntegerField(min_value=SCALE.lowest, max_value=SCALE.highest)
    note = forms.CharField(max_length=LONGEST_COMMENT, required=False)
