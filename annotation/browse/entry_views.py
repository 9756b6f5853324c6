"""An entry's page: its history, and the forms that change it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from annotation.blindness import masked_entries
from annotation.browse.forms import CorrectionForm, RetirementForm, ScoreForm
from annotation.browse.states import State, state_of_entry
from annotation.browse.timeline import timeline
from annotation.rulings.corrections import correct_entry, set_retired
from annotation.rulings.services import latest_ruling_id, rule_on
from lexicon_app.models import Entry, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on

MOST_NAMESAKES = 30


@supervisors
def entry(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entries = masked_entries(request.user).select_related("lexicon", "source__by")
    entries = entries.defer("source__details").annotate(state=state_of_entry(request.user))
    shown: Any = get_object_or_404(entries, pk=entry_id)
    if shown.merged_into_id and request.method != "POST":
        return redirect(shown.merged_into)
    all_forms = _forms(shown, request)
    if (action := request.POST.get("action", "")) in all_forms:
        form = all_forms[action]
        if form.is_valid():
            with refusals_on(form):
                _act(action, entries.get(pk=entry_id), request.user, form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect(shown)
        # The page now shows whatever changed, so sending the form again is a knowing choice.
        seen = {field.html_name: field.initial for field in form.hidden_fields()}
        form.data = request.POST.dict() | seen
    namesakes = masked_entries(request.user, shown.lexicon).filter(key=shown.key)
    context = {
        "lexicon": shown.lexicon,
        "entry": shown,
        "state": State(shown.state),
        "moments": timeline(shown, request.user),
        "open_item": shown.items.filter(is_open=True).select_related("batch").first(),
        "namesakes": namesakes.exclude(pk=entry_id).order_by("pos")[:MOST_NAMESAKES],
        "forms": all_forms,
    }
    return render(request, "annotation/browse/entry.html", context)


def _forms(entry: Entry, request: SignedInRequest) -> dict[str, forms.Form]:
    word = {"spelling": entry.spelling, "pos": entry.pos}
    kinds: dict[str, tuple[type[forms.Form], dict[str, Any]]] = {
        "rule": (ScoreForm, {"after": latest_ruling_id(entry)}),
        "correct": (
            CorrectionForm,
            word | {"seen_spelling": entry.spelling, "seen_pos": entry.pos},
        ),
        "retire": (RetirementForm, {"retired": not entry.retired}),
    }
    sent = request.POST.get("action")
    return {
        action: kind(request.POST if action == sent else None, prefix=action, initial=initial)
        for action, (kind, initial) in kinds.items()
    }


def _act(action: str, entry: Entry, by: User, asked: dict[str, Any]) -> None:
    if action == "rule":
        rule_on(entry, by=by, **asked)
    elif action == "retire":
        set_retired(entry, by=by, **asked)
    else:
        entry.spelling, entry.pos = asked["seen_spelling"], asked["seen_pos"]
        correct_entry(entry, asked["spelling"], asked["pos"], by=by, reason=asked["reason"])
