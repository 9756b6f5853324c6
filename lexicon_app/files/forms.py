"""The questions that any uploaded table can leave open."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tarazu_core.formats.refusals import MAX_BYTES, MEGABYTE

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
    ("cp1253", "Windows-1253"),
    ("cp1255", "Windows-1255"),
    ("cp874", "Windows-874"),
    ("cp932", "Shift JIS"),
    ("cp949", "EUC-KR"),
    ("gb18030", "GB 18030"),
    ("big5", "Big5"),
    ("mac-roman", _("Mac, Western")),
]


class LimitedFileInput(forms.FileInput):
    """With these attributes, static/js/uploads.js refuses a large file before it is sent."""

    def build_attrs(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        message = _("The limit is %d MB. Split the file into parts.") % (MAX_BYTES // MEGABYTE)
        limit = {"data-most-bytes": str(MAX_BYTES), "data-too-large": message}
        return super().build_attrs(*args, **kwargs) | limit


def menu(label: Any, *choices: tuple[str, Any]) -> forms.CharField:
    """A menu whose value the reader checks, since most choices depend on the file."""
    return forms.CharField(label=label, required=False, widget=forms.Select(choices=choices))


class TableForm(forms.Form):
    sheet = forms.CharField(label=_("Sheet"), required=False)
    header = menu(_("First row"), AUTOMATIC, ("yes", _("Column names")), ("no", _("Data")))
    encoding = menu(_("Encoding"), *ENCODINGS)
    separator = menu(
        _("Between columns"),
        AUTOMATIC,
        (",", _("Comma")),
        (";", _("Semicolon")),
        ("tab", _("Tab")),
        (":", _("Colon")),
        ("space", _("Space")),
        ("none", _("Nothing: one column")),
    )

    def point_at(self, option: str) -> None:
        """Mark the field that answers a question, which the page shows with the id `problem`."""
        if field := self.fields.get(option.replace("-", "_")):
            field.widget.attrs |= {"aria-invalid": "true", "aria-describedby": "problem"}


class ImportForm(TableForm):
    """For a file that is stored, and so may have labels and bad rows."""

    labels = forms.CharField(
        label=_("What the labels mean"),
        required=False,
        help_text=_("As in 0=negative, 1=neutral, 2=positive."),
    )
    skip_rejected = forms.BooleanField(
        label=_("Skip the rejected rows, even if they are many"), required=False
    )
