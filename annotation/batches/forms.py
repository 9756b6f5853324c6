from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.batches.making import LARGEST_SIZE, USUAL_SIZE
from annotation.batches.ordering import Order
from annotation.models import Batch, SeatRole
from lexicon_app.models import User
from lexicon_app.web.forms import is_number


class EntryIdsField(forms.CharField):
    """Ids as `3,1,2`; nothing stands for all the words that wait for a batch."""

    widget = forms.HiddenInput

    def clean(self, value: str) -> list[int] | None:
        ids = super().clean(value).split(",")
        if ids == [""]:
            return None
        if not all(map(is_number, ids)):
            raise forms.ValidationError(_("The list of words is damaged. Choose them again."))
        return list(map(int, ids))


class SizesForm(forms.Form):
    top = forms.IntegerField(
        label=_("How many words"),
        min_value=1,
        max_value=10**9,
        help_text=_("Taken from the top of the list."),
    )
    size = forms.IntegerField(
        label=_("Words in a batch"), min_value=1, max_value=LARGEST_SIZE, initial=USUAL_SIZE
    )


class GateSizesForm(SizesForm):
    share = forms.IntegerField(
        label=_("Expert's sample (%)"),
        min_value=1,
        max_value=100,
        help_text=_("To calibrate a new team, make one batch of 50 words with 100%."),
    )


class WordsForm(forms.Form):
    entries = EntryIdsField(required=False)
    purpose = forms.CharField(required=False, widget=forms.HiddenInput)
    order = forms.ChoiceField(
        label=_("Order"),
        choices=Order.choices,
        required=False,
        help_text=_("“Likely polar” goes by the strength of the suggestions."),
    )


class NewBatchesForm(GateSizesForm, WordsForm):
    audit = forms.BooleanField(required=False, widget=forms.HiddenInput)
    linguists = forms.ModelMultipleChoiceField(
        User.objects.active(),
        label=_("Linguists"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Several linguists are dealt the batches in turn."),
        error_messages={"required": _("Choose a linguist.")},
    )
    expert = forms.ModelChoiceField(
        User.objects.experts(),
        label=_("Expert"),
        required=False,
        empty_label=_("No expert: accept as single-annotated"),
    )
    hide_suggestions = forms.BooleanField(
        label=_("Hide suggestions from the linguist"), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self["audit"].value():
            del self.fields["linguists"], self.fields["hide_suggestions"], self.fields["order"]
            self.fields["expert"] = forms.ModelChoiceField(
                User.objects.experts(), label=_("Expert")
            )


class PanelCostForm(SizesForm):
    raters = forms.ModelMultipleChoiceField(
        User.objects.active(),
        label=_("Raters"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose the raters.")},
    )
    ratings = forms.IntegerField(
        label=_("Ratings for each word"),
        min_value=1,
        required=False,
        help_text=_("Leave it empty for all the raters. With fewer, the words are shared out."),
    )


class NewPanelsForm(PanelCostForm, WordsForm):
    pass


class DecisionForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    decision = forms.ChoiceField(label=_("Decision"), widget=forms.RadioSelect)
    leaving = forms.ModelChoiceField(
        User.objects.all(), label=_("If you reassign it: from whom"), required=False
    )
    person = forms.ModelChoiceField(
        User.objects.active(), label=_("If you reassign it: to whom"), required=False
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 2, "dir": "auto"}),
        help_text=_("It is kept with the batch, and its taggers can read it."),
    )

    def __init__(self, data: Any, batch: Batch) -> None:
        super().__init__(data, initial={"version": batch.version})
        held, panel = batch.state == Batch.State.HELD, batch.is_panel
        if panel:
            raters = User.objects.filter(pk__in=[seat.user_id for seat in batch.current_seats])
            self.fields["leaving"].queryset = raters  # type: ignore[attr-defined]
        else:
            del self.fields["leaving"]
        send_back = _("Return it for another round")
        if batch.would_draw_again:
            send_back = _(
                "Return it for another round. Words of earlier samples will be drawn again, "
                "so copying the expert's answers can pass"
            )
        choices = [
            (
                "accept",
                _("Accept it as it is") if panel else _("Accept it as it is, outside the gate"),
                batch.state != Batch.State.TAGGING,
            ),
            ("close", _("Close it with the answers that it has"), panel and not held),
            ("return", send_back, held and (panel or batch.linguist)),
            (
                SeatRole.RATER,
                _("Replace a rater. The new one starts afresh, and earlier answers still count"),
                panel,
            ),
            (
                SeatRole.LINGUIST,
                _("Reassign it to another linguist"),
                batch.linguist or (held and not panel),
            ),
            (SeatRole.EXPERT, _("Reassign it to another expert"), batch.expert),
            (
                "cancel",
                _("Cancel it: the words are freed, and the tags stay in their history"),
                True,
            ),
        ]
        # A decision taken on an outdated page is refused by the service, which says why.
        offered = [(value, label) for value, label, possible in choices if possible]
        self.fields["decision"].choices = [choice[:2] for choice in choices]  # type: ignore[attr-defined]
        self.fields["decision"].widget.choices = offered

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("decision") in SeatRole.values and not self.cleaned_data.get(
            "person"
        ):
            self.add_error("person", _("Choose who takes it over."))
        return self.cleaned_data
