from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.lexicons.models import LONGEST_SPELLING, Score
from lexicon_app.web.tags import signed

MOST_EXAMPLES = 30


def _paragraph() -> forms.Textarea:
    return forms.Textarea({"rows": 3, "dir": "auto"})


class GuidelineForm(forms.Form):
    text = forms.CharField(label=_("Guideline"), max_length=2000, widget=_paragraph())
    translation = forms.CharField(
        label=_("The same in the lexicon's language (optional)"),
        max_length=2000,
        required=False,
        widget=_paragraph(),
    )
    seen_version = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31 - 1)


class ExampleForm(forms.Form):
    word = forms.CharField(label=_("Word"), max_length=LONGEST_SPELLING, required=False)
    gloss = forms.CharField(label=_("Meaning"), max_length=200, required=False)
    score = forms.TypedChoiceField(
        label=_("Score"),
        choices=[("", "–"), *((score, signed(score)) for score in Score.values)],
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs |= {"aria-label": field.label, "dir": "auto"}

    def clean(self) -> None:
        if self.cleaned_data.get("word") and self.cleaned_data.get("score") is None:
            self.add_error("score", _("Give the example a score."))


Examples = forms.formset_factory(ExampleForm, extra=3, max_num=MOST_EXAMPLES, validate_max=True)
