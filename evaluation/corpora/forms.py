from django import forms
from django.utils.translation import gettext_lazy as _

from lexicon_app.files.forms import ImportForm, LimitedFileInput, TableForm
from lexicon_app.models import Lexicon, StoredFile
from tarazu_core.languages import KNOWN


def language_choices() -> list[tuple[str, str]]:
    others = {
        lexicon.language: str(lexicon.language_rules)
        for lexicon in Lexicon.objects.only("language")
    }
    known = {code: str(language) for code, language in KNOWN.items()}
    return [("", str(_("Choose…"))), *(known | others).items()]


class TextsForm(TableForm):
    text_column = forms.CharField(
        label=_("Column of texts"), required=False, help_text=_("Its name, or its number from 1.")
    )


class CorpusForm(TextsForm, ImportForm):
    kept = forms.IntegerField(required=False, widget=forms.HiddenInput)  # an upload in question
    file = forms.FileField(
        label=_("File"),
        widget=LimitedFileInput,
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

    def use_kept(self, upload: StoredFile) -> None:
        """The file need not be chosen again while its questions are answered."""
        self.data = dict(self.data.items()) | {"kept": upload.pk}
        self.fields["file"].required = False
        self["file"].help_text = _("Leave this empty to use the same file again.")
