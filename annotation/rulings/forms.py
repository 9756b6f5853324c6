from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import PartOfSpeech


class WordForm(forms.Form):
    spelling = forms.CharField(
        label=_("Spelling"), max_length=LONGEST_SPELLING, widget=forms.TextInput({"dir": "auto"})
    )
    pos = forms.ChoiceField(label=_("Part of speech"), choices=PartOfSpeech.choices, required=False)


class SeenWordForm(WordForm):
    """Also sends back what the page showed, so that no other correction is overwritten unseen."""

    seen_spelling = forms.CharField(widget=forms.HiddenInput)
    seen_pos = forms.CharField(widget=forms.HiddenInput, required=False)


NO_SCORE, RETIRE = "none", "retire"
