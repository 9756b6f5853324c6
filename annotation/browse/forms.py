from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from annotation.browse.selection import NO_POS, Order, Selection, Suggested
from annotation.browse.states import State
from annotation.models import LONGEST_COMMENT
from annotation.rulings.forms import NO_SCORE, SeenWordForm
from annotation.rulings.merging import scores_among
from annotation.rulings.services import Verdict
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Entry, Lexicon, Origin, PartOfSpeech, Score, User
from lexicon_app.web.forms import is_number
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
        widget=forms.SearchInput({"dir": "auto", "placeholder": _("Search")}),
    )
    state = forms.ChoiceField(
        label=_("State"), choices=[("", _("Any state")), *State.choices], required=False
    )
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

    IN_SIGHT = ("q", "state")  # the other fields are folded away

    def __init__(self, asked: QueryDict, lexicon: Lexicon) -> None:
        super().__init__(asked)
        self.lexicon = lexicon
        fields: dict[str, Any] = self.fields
        fields["source"].queryset = lexicon.imports.published().only("name", "lexicon")
        fields["against"].queryset = lexicon.others()

    def selection(self, viewer: User) -> Selection:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise TarazuError(f"{self[name].label}: {errors[0]}")
        return Selection(self.lexicon, viewer, **self.cleaned_data)

    def folded_choices(self) -> list[str]:
        """The filters in use that are out of sight, in words."""
        return [part for name, part in self._choices() if name not in (*self.IN_SIGHT, "order")]

    def summary(self) -> str:
        """The choices made, in words, as the purpose of a batch."""
        return "; ".join(part for _name, part in self._choices())

    def _choices(self) -> Iterator[tuple[str, str]]:
        for name, value in self.cleaned_data.items():
            if value not in ("", None):
                field: Any = self.fields[name]
                labels = dict(field.choices) if isinstance(value, str) and name != "q" else {}
                yield name, f"{field.label}: {labels.get(value, value)}"


class CorrectionForm(SeenWordForm):
    reason = _remark(_("Reason"))


class ReasonForm(forms.Form):
    reason = _remark(_("Reason"))


class RetirementForm(ReasonForm):
    retired = forms.BooleanField(widget=forms.HiddenInput, required=False)


class RuledScoreField(forms.ChoiceField):
    """A score, or None for “No score”."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, choices=[("", "–"), *_SCORES, (NO_SCORE, _("No score"))])

    def clean(self, value: Any) -> int | None:
        chosen = super().clean(value)
        return None if chosen == NO_SCORE else int(chosen)


class RuleAllForm(forms.Form):
    score = RuledScoreField(_("Score"))
    comment = _remark(_("Comment"))


class ScoreForm(RuleAllForm):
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


def verdicts_as_text(verdicts: Iterable[Verdict]) -> str:
    """A page carries them in one field, since a form's fields are limited in number."""
    return " ".join(
        f"{each.entry_id}:{NO_SCORE if each.score is None else each.score}:{each.seen}"
        for each in verdicts
    )


def verdicts_in(text: str) -> list[Verdict]:
    verdicts, field = [], RuledScoreField("")
    for part in text.split():
        pk, score, seen, *_rest = *part.split(":"), "", ""
        if not (is_number(pk) and score and field.valid_value(score)):
            raise TarazuError(_("These scores cannot be read. Reload the page and try again."))
        verdicts.append(Verdict(int(pk), field.clean(score), seen))
    return verdicts
