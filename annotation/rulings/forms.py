from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.history.forms import SeenWordForm
from annotation.tagging.models import LONGEST_COMMENT
from lexicon_app.models import Score

NO_SCORE, RETIRE = "none", "retire"


class RulingForm(SeenWordForm):
    verdict = forms.ChoiceField(choices=[*Score.choices, (NO_SCORE, ""), (RETIRE, "")])
    after = forms.IntegerField(widget=forms.HiddenInput)
    comment = forms.CharField(
        label=_("Comment for the linguist"),
        required=False,
        max_length=LONGEST_COMMENT,
        widget=forms.Textarea(attrs={"rows": 1, "dir": "auto", "data-key": "KeyC"}),
    )
    seen_retired = forms.BooleanField(widget=forms.HiddenInput, required=False)
