from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from intake.imports.preview import Preview
from tarazu_core.errors import TarazuError
from tarazu_core.formats.lexicons.options import NO_COLUMN, Options
from tarazu_core.formats.refusals import MAX_BYTES, MEGABYTE
from tarazu_core.languages import KNOWN, get_language

AUTOMATIC = ("", _("Automatic"))
ENCODINGS = [
    AUTOMATIC,
    ("utf-8", "UTF-8"),
    ("utf-16", "UTF-16"),
    ("cp1256", _("Windows, Urdu and Arabic (1256)")),
    ("cp1252", _("Windows, Western (1252)")),
    ("cp1250", _("Windows, Central European (1250)")),
    ("cp1251", _("Windows, Cyrillic (1251)")),
    ("cp1254", _("Windows, Turkish (1254)")),
    ("cp1257", _("Windows, Baltic (1257)")),
    ("mac-roman", _("Mac, Western")),
]


class LimitedFileInput(forms.FileInput):
    """With these attributes, static/js/uploads.js refuses a large file before it is sent."""

    def build_attrs(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        message = _("The limit is %d MB. Split the file into parts.") % (MAX_BYTES // MEGABYTE)
        limit = {"data-most-bytes": str(MAX_BYTES), "data-too-large": message}
        return super().build_attrs(*args, **kwargs) | limit


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("Word list or lexicon"),
        widget=LimitedFileInput,
        help_text=_(
            "Excel (xlsx), CSV, TSV, JSON or one word a line; also SentiWordNet, VADER, AFINN, "
            "MPQA and other published lexicons. You see a preview before anything is stored."
        ),
    )


def _picked(label: Any, *choices: tuple[str, Any]) -> forms.CharField:
    """A menu whose value the reader checks, since most choices depend on the file."""
    return forms.CharField(label=label, required=False, widget=forms.Select(choices=choices))


class OptionsForm(forms.Form):
    word_column = _picked(_("Word"))
    pos_column = _picked(_("Part of speech"))
    score_column = _picked(_("Score"))
    frequency_column = _picked(_("Frequency"))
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
    sheet = _picked(_("Sheet"))
    header = _picked(_("First row"), AUTOMATIC, ("yes", _("Column names")), ("no", _("Words")))
    encoding = _picked(_("Encoding"), *ENCODINGS)
    separator = _picked(
        _("Between columns"),
        AUTOMATIC,
        (",", _("Comma")),
        (";", _("Semicolon")),
        ("tab", _("Tab")),
        (":", _("Colon")),
        ("space", _("Space")),
        ("none", _("Nothing: one column")),
    )
    accept = forms.BooleanField(
        label=_("These are our own curated scores: adopt them as accepted"),
        required=False,
        help_text=_("Otherwise they are suggestions, which a linguist confirms or changes."),
    )
    languages = KNOWN

    def clean_language(self) -> str:
        code = self.cleaned_data["language"]
        try:
            return code and get_language(code).code
        except TarazuError as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def options(self) -> Options:
        return Options(**{f.name: self.cleaned_data.get(f.name, "") for f in fields(Options)})

    def fit_to(self, preview: Preview) -> None:
        """Offer the file's own columns and sheets, and say what was found automatically."""
        table, found = preview.table, preview.reading.columns if preview.reading else {}
        columns = [(str(at + 1), table.describe(at)) for at in range(table.width)] if table else []
        for role in ("word", "pos", "score", "frequency"):
            automatic: list[tuple[str, Any]] = [AUTOMATIC]
            if role in found and not self.cleaned_data.get(f"{role}_column"):
                automatic = [("", _("Automatic: %s") % columns[found[role]][1])]
            nothing = [] if role == "word" else [(NO_COLUMN, _("Not in this file"))]
            self.fields[f"{role}_column"].widget.choices = automatic + columns + nothing
        self.fields["sheet"].widget.choices = [AUTOMATIC, *((s, s) for s in preview.sheets)]
        if preview.reading and preview.reading.scale:
            self.fields["scale"].widget.attrs["placeholder"] = str(preview.reading.scale)
        if preview.option.endswith("-column"):
            asked = self.fields[preview.option.replace("-", "_")]
            asked.widget.attrs |= {"aria-invalid": "true", "aria-describedby": "problem"}
