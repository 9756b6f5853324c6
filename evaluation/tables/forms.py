from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from evaluation.corpora.models import Corpus
from evaluation.runs.forms import OptionsForm, corpus_label, lexicons_and_releases
from evaluation.tables.models import MOST_CORPORA, MOST_LEXICONS

_TOO_MANY = _("Tick at most %(limit_value)d.")


class CorporaField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, corpus: Any) -> str:
        return corpus_label(corpus)


class TablesForm(OptionsForm):
    lexicons = forms.MultipleChoiceField(
        label=_("Lexicons and releases"),
        choices=lexicons_and_releases,
        widget=forms.CheckboxSelectMultiple,
        validators=[MaxLengthValidator(MOST_LEXICONS, _TOO_MANY)],
        error_messages={"required": _("Tick at least one lexicon.")},
    )
    corpora = CorporaField(
        Corpus.objects.all(),
        label=_("Labelled corpora"),
        to_field_name="slug",
        widget=forms.CheckboxSelectMultiple,
        validators=[MaxLengthValidator(MOST_CORPORA, _TOO_MANY)],
        error_messages={"required": _("Tick at least one corpus.")},
    )
