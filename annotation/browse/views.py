"""The grid of a lexicon's words, and the scores that are typed into it."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from annotation.batches.views import offer_batch
from annotation.browse.forms import SelectionForm, verdicts_in
from annotation.browse.rows import rows_of
from annotation.browse.selection import Order, Selection
from annotation.exports.formats import WORD_LISTS, download_entries
from annotation.exports.rows import entry_rows
from annotation.rulings.corrections import add_entry
from annotation.rulings.forms import WordForm
from annotation.rulings.services import rule_on_all
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.people.resuming import is_anothers_form
from lexicon_app.web.forms import PERSON_FIELD, is_number, number_in, posted, refusals_on

TEMPLATE = "annotation/browse/entries.html"
PAGE_SIZE = 50  # words, each with all its senses
LAST_PAGE = 10**6
# Each column that sorts: its label, its order upwards and downwards, and whether it starts upwards.
_COLUMNS = {
    "word": (gettext_lazy("Word"), Order.ALPHABET, Order.BACKWARDS, True),
    "pos": (gettext_lazy("Part of speech"), Order.POS, Order.POS_BACKWARDS, True),
    "score": (gettext_lazy("Score"), Order.LOWEST, Order.HIGHEST, False),
    "hint": (gettext_lazy("Suggestion"), Order.LOWEST_SUGGESTED, Order.HIGHEST_SUGGESTED, False),
    "frequency": (gettext_lazy("Frequency"), Order.RARE, Order.FREQUENT, False),
}


def asked_for(request: SignedInRequest, slug: str) -> tuple[SelectionForm, Selection]:
    """The words that the filters find, or only the ticked ones: `?entry=1&entry=2`."""
    form = SelectionForm(request.GET, get_object_or_404(Lexicon, slug=slug))
    selection = form.selection(request.user)
    if "entry" in request.GET:
        ticked = [int(pk) for pk in request.GET.getlist("entry") if is_number(pk)]
        selection = replace(selection, among=ticked)
    return form, selection


@supervisors
def entries(request: SignedInRequest, slug: str) -> HttpResponse:
    """Counting means reading every entry, so the page comes first and asks `count` afterwards."""
    form, selection = asked_for(request, slug)
    page = min(number_in(request.GET, "page") or 1, LAST_PAGE)
    ids, has_next = selection.page(page, PAGE_SIZE)
    rows = rows_of(ids, selection.viewer)
    if selection.opposition:
        theirs = selection.opposition.their_scores(ids)
        for row in rows:
            row.theirs = theirs.get(row.entry.pk)
    context = {
        "lexicon": selection.lexicon,
        "form": form,
        "selection": selection,
        "columns": {name: _header(selection.order, *each) for name, each in _COLUMNS.items()},
        "rows": rows,
        "has_meanings": any(row.entry.gloss or row.entry.sense for row in rows),
        "page": page,
        "has_next": has_next,
    }
    return render(request, TEMPLATE, context)


def _header(order: str, label: Any, up: str, down: str, starts_up: bool) -> dict[str, Any]:
    turned = {up: ("ascending", down), down: ("descending", up)}
    sort, following = turned.get(order, ("", up if starts_up else down))
    return {"label": label, "sort": sort, "following": following}


@supervisors
def count(request: SignedInRequest, slug: str) -> HttpResponse:
    _form, selection = asked_for(request, slug)
    return render(request, f"{TEMPLATE}#count", {"total": selection.count()})


@require_POST
@supervisors
def save_scores(request: SignedInRequest, slug: str) -> HttpResponse:
    """Rule the typed scores, and say how each row stands now. Sending them again is harmless."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    if is_anothers_form(request.POST.get(PERSON_FIELD), request.user):
        return HttpResponse(status=401)  # the scores wait until their own person signs in again
    verdicts = verdicts_in(request.POST.get("scores", ""))
    left = rule_on_all(lexicon, verdicts, by=request.user)
    typed = {each.entry_id: each.score for each in verdicts}
    cells = {}
    for row in rows_of(list(typed), request.user):
        pk = row.entry.pk
        is_saved = pk not in left or (row.is_ruled and row.score == typed[pk])
        cells[pk] = row.cell() | {"saved": is_saved}
    return JsonResponse(cells)


@supervisors
def send_to_batch(request: SignedInRequest, slug: str) -> HttpResponse:
    form, selection = asked_for(request, slug)
    return offer_batch(request, selection.lexicon, selection.in_order(), form.summary()[:200])


@supervisors
def download_selection(request: SignedInRequest, slug: str) -> HttpResponseBase:
    _form, selection = asked_for(request, slug)
    format_name = request.GET.get("format", "csv")
    found = selection.in_order()
    # A word list cannot mark a suggestion.
    rows = entry_rows(found.exclude(score=None) if format_name in WORD_LISTS else found)
    return download_entries(selection.lexicon, f"{slug}-selection", rows, format_name)


@supervisors
def add(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    form = WordForm(posted(request), initial={"spelling": request.GET.get("q", "")})
    if form.is_valid():
        with refusals_on(form):
            entry = add_entry(lexicon, **form.cleaned_data, by=request.user)
            messages.success(request, _("The word was added. It can go into the next batch."))
            return redirect(entry)
    return render(request, "annotation/browse/add.html", {"lexicon": lexicon, "form": form})
