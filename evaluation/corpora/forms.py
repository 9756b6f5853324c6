from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.models import Lexicon
from tarazu_core.languages import KNOWN


def language_choices() -> list[tuple[str, str]]:
    others = {
        lexicon.language: str(lexicon.language_rules)
        for lexicon in Lexicon.objects.only("language")
    }
    known = {code: str(language) for code, language in KNOWN.items()}
    return [("", str(_("Choose…"))), *(known | others).items()]


class TableForm(forms.Form):
    """The questions that a file can leave open. Most leave none."""

    text_column = forms.CharField(
        label=_("Column of texts"), required=False, help_text=_("Its name, or its number from 1.")
    )
    sheet = forms.CharField(label=_("Sheet"), required=False)
    encoding = forms.CharField(
        label=_("Encoding"), required=False, help_text=_("Such as utf-8 or cp1256.")
    )


class CorpusForm(TableForm):
    file = forms.FileField(
        label=_("File"),
        help_text=_(
            "A CSV, TSV, Excel or JSON file with a text and a label in each row, or a zip with one "
            "folder for each label."
        ),
    )
    language = forms.ChoiceField(label=_("Language of the texts"), choices=language_choices)
    name = forms.CharField(
        label=_("Name"), max_length=120, required=False, help_text=_("The file's, if left empty.")
    )
    credit = forms.CharField(label=_("Who labelled the texts"), max_length=300, required=False)
    label_column = forms.CharField(label=_("Column of labels"), required=False)
    labels = forms.CharField(
        label=_("What the labels mean"),
        required=False,
        help_text=_("As in 0=negative, 1=neutral, 2=positive."),
    )
