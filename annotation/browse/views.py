"""The list of a lexicon's words, and what can be done with a selection of them."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from annotation.batches.views import offer_batch
from annotation.blindness import masked_entries
from annotation.browse.forms import SelectionForm
from annotation.browse.selection import Selection
from annotation.browse.states import State, state_of_entry
from annotation.exports.formats import download_entries
from annotation.exports.rows import entry_rows
from annotation.rulings.corrections import add_entry
from annotation.rulings.forms import WordForm
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in, posted, refusals_on

TEMPLATE = "annotation/browse/entries.html"
PAGE_SIZE = 50


def _asked(request: SignedInRequest, slug: str) -> tuple[SelectionForm, Selection]:
    form = SelectionForm(request.GET, get_object_or_404(Lexicon, slug=slug))
    return form, form.selection(request.user)


@supervisors
def entries(request: SignedInRequest, slug: str) -> HttpResponse:
    """Counting means reading every entry, so the page comes first and asks `count` afterwards."""
    form, selection = _asked(request, slug)
    page = number_in(request.GET, "page") or 1
    start = (page - 1) * PAGE_SIZE
    ids = list(selection.in_order().values_list("id", flat=True)[start : start + PAGE_SIZE + 1])
    context = {
        "lexicon": selection.lexicon,
        "form": form,
        "selection": selection,
        "rows": _rows(selection, ids[:PAGE_SIZE]),
        "page": page,
        "has_next": len(ids) > PAGE_SIZE,
    }
    return render(request, TEMPLATE, context)


@supervisors
def count(request: SignedInRequest, slug: str) -> HttpResponse:
    _form, selection = _asked(request, slug)
    return render(request, f"{TEMPLATE}#count", {"total": selection.matching().count()})


@supervisors
def send_to_batch(request: SignedInRequest, slug: str) -> HttpResponse:
    form, selection = _asked(request, slug)
    return offer_batch(request, selection.lexicon, selection.in_order(), form.summary()[:200])


@supervisors
def download_selection(request: SignedInRequest, slug: str) -> HttpResponseBase:
    _form, selection = _asked(request, slug)
    format_name = request.GET.get("format", "csv")
    rows = entry_rows(selection.in_order())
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


def _rows(selection: Selection, ids: list[int]) -> list[dict[str, Any]]:
    entries = masked_entries(selection.viewer).defer("examples", "synonyms")
    found: dict[int, Any] = entries.annotate(state=state_of_entry(selection.viewer)).in_bulk(ids)
    return [
        {"entry": found[pk], "state": State(found[pk].state), "theirs": selection.opposed.get(pk)}
        for pk in ids
        if pk in found
    ]
