from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotation.browse.selection import NO_POS, Order, Selection, Suggested
from annotation.browse.states import State
from annotation.models import LONGEST_COMMENT
from annotation.rulings.forms import NO_SCORE, SeenWordForm
from annotation.rulings.merging import scores_among
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Entry, Lexicon, Origin, PartOfSpeech, Score, User
from lexicon_app.web.tags import signed
from tarazu_core.errors import TarazuError

_ANY = ("", _("Any"))
_SCORES = [(score.value, signed(score)) for score in Score]


def _any_of(label: Any, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[_ANY, *choices], required=False)


def _remark(label: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto"})
    return forms.CharField(label=label, required=False, max_length=LONGEST_COMMENT, widget=widget)


class SelectionForm(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=LONGEST_SPELLING,
        widget=forms.SearchInput({"dir": "auto"}),
    )
    state = _any_of(_("State"), State.choices)
    pos = _any_of(_("Part of speech"), [(p.value or NO_POS, p.label) for p in PartOfSpeech])
    score = forms.TypedChoiceField(
        label=_("Score"), choices=[_ANY, *_SCORES], coerce=int, empty_value=None, required=False
    )
    order = forms.ChoiceField(label=_("Order"), choices=Order.choices, required=False)
    origin = _any_of(_("Score from"), Origin.choices)
    suggestion = _any_of(_("Suggestion"), Suggested.choices)
    source: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Added by"), empty_label=_("Any"), required=False
    )
    against: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Opposite sign in"), empty_label="–", to_field_name="slug", required=False
    )

    FOLDED_AWAY = ("origin", "suggestion", "source", "against")

    def __init__(self, asked: QueryDict, lexicon: Lexicon) -> None:
        super().__init__(asked)
        self.lexicon = lexicon
        fields: dict[str, Any] = self.fields
        fields["source"].queryset = lexicon.imports.published().only("name", "lexicon")
        others = Lexicon.objects.filter(language=lexicon.language).exclude(pk=lexicon.pk)
        fields["against"].queryset = others

    def selection(self, viewer: User) -> Selection:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise TarazuError(f"{self[name].label}: {errors[0]}")
        return Selection(self.lexicon, viewer, **self.cleaned_data)

    @property
    def is_unfolded(self) -> bool:
        return any(self.data.get(name) for name in self.FOLDED_AWAY)

    def summary(self) -> str:
        """The choices made, in words, as the purpose of a batch."""
        parts = []
        for name, value in self.cleaned_data.items():
            if value not in ("", None):
                field: Any = self.fields[name]
                labels = dict(field.choices) if isinstance(value, str) and name != "q" else {}
                parts.append(f"{field.label}: {labels.get(value, value)}")
        return "; ".join(parts)


class CorrectionForm(SeenWordForm):
    reason = _remark(_("Reason"))


class RetirementForm(forms.Form):
    reason = _remark(_("Reason"))
    retired = forms.BooleanField(widget=forms.HiddenInput, required=False)


class RuledScoreField(forms.ChoiceField):
    """A score, or None for “No score”."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, choices=[("", "–"), *_SCORES, (NO_SCORE, _("No score"))])

    def clean(self, value: Any) -> int | None:
        chosen = super().clean(value)
        return None if chosen == NO_SCORE else int(chosen)


class ScoreForm(forms.Form):
    score = RuledScoreField(_("Score"))
    comment = _remark(_("Comment"))
    after = forms.IntegerField(widget=forms.HiddenInput)


class MergeForm(forms.Form):
    kept = forms.TypedChoiceField(coerce=int)
    score = RuledScoreField(_("Their scores differ. Rule one for the merged word"))
    reason = _remark(_("Reason"))

    def __init__(self, data: QueryDict | None, entries: list[Entry]) -> None:
        super().__init__(data)
        self.fields["kept"].choices = [(entry.pk, entry.spelling) for entry in entries]  # type: ignore[attr-defined]
        if len(scores_among(entries)) < 2:
            del self.fields["score"]
