from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.files.forms import AUTOMATIC, ImportForm, LimitedFileInput, menu
from tarazu_core.errors import TarazuError
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.preview import Preview
from tarazu_core.formats.refusals import MAX_ROWS
from tarazu_core.formats.tables import NO_COLUMN
from tarazu_core.languages import KNOWN, get_language


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Word list or lexicon"),
        widget=LimitedFileInput,
        help_text=_(
            "Excel, ods, CSV, TSV, JSON or one word a line; also SentiWordNet, VADER, AFINN, "
            "MPQA and other published lexicons. You see a preview before anything is stored."
        ),
    )


class OptionsForm(ImportForm):
    word_column = menu(_("Word"))
    pos_column = menu(_("Part of speech"))
    score_column = menu(_("Score"))
    frequency_column = menu(_("Frequency"))
    positive_column = menu(_("Positive column"))
    negative_column = menu(_("Negative column"))
    two_columns = menu(
        _("These two columns hold"),
        AUTOMATIC,
        ("marks", _("Marks, such as x or yes")),
        ("votes", _("Counts of votes")),
        ("strengths", _("Strengths")),
    )
    scale = forms.CharField(
        label=_("Scale of the scores"),
        required=False,
        widget=forms.TextInput({"class": "ltr", "autocomplete": "off"}),
        help_text=_("Lowest and highest, such as -5:5 or 1:9."),
    )
    polarity = forms.ChoiceField(
        label=_("Polarity"),
        required=False,
        choices=[
            ("", _("As the file says")),
            ("positive", _("All words are positive")),
            ("negative", _("All words are negative")),
        ],
    )
    language = forms.CharField(
        label=_("Language"),
        required=False,
        widget=forms.TextInput({"list": "languages"}),
        help_text=_("ur for Urdu, ur-Latn for Roman Urdu, en, ar, fa and so on."),
    )
    sheet = menu(_("Sheet"))
    accept = forms.BooleanField(
        label=_("These are our own curated scores: adopt them as accepted"),
        required=False,
        help_text=_("Otherwise they are suggestions, which a linguist confirms or changes."),
    )
    credit = forms.CharField(label=_("Who made the file"), required=False, max_length=300)
    licence = forms.CharField(
        label=_("Its licence"),
        required=False,
        max_length=200,
        help_text=_("If it is not your own. Your releases will give this credit and licence."),
    )
    languages = KNOWN

    def clean_language(self) -> str:
        code = self.cleaned_data["language"]
        try:
            return code and get_language(code).code
        except TarazuError as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def options(self) -> LexiconOptions:
        return LexiconOptions.among(self.cleaned_data)

    def fit_to(self, preview: Preview) -> None:
        """Offer the file's own columns and sheets, and say what was found automatically."""
        table, found = preview.table, preview.reading.columns if preview.reading else {}
        width = preview.reading.own_width if preview.reading else table.width if table else 0
        columns = [(str(at + 1), table.describe(at)) for at in range(width)] if table else []
        for role in ("word", "pos", "score", "frequency", "positive", "negative"):
            automatic: list[tuple[str, Any]] = [AUTOMATIC]
            if found.get(role, width) < width and not self.cleaned_data.get(f"{role}_column"):
                automatic = [("", _("Automatic: %s") % columns[found[role]][1])]
            nothing = (
                [(NO_COLUMN, _("Not in this file"))]
                if role in ("pos", "score", "frequency")
                else []
            )
            self.fields[f"{role}_column"].widget.choices = automatic + columns + nothing
        self.fields["sheet"].widget.choices = [AUTOMATIC, *((s, s) for s in preview.sheets)]
        if preview.reading and preview.reading.scale:
            self.fields["scale"].widget.attrs["placeholder"] = str(preview.reading.scale)
        self.point_at(preview.option)


class FrequentWordsForm(forms.Form):
    top = forms.IntegerField(
        label=_("How many words"),
        min_value=1,
        max_value=MAX_ROWS,
        initial=2000,
        help_text=_(
            "No file is needed. Function words, numbers and words in other scripts are left out."
        ),
    )
