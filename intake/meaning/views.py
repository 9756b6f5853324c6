from copy import deepcopy
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.blindness import masked_entries
from intake.generators.registry import start_generating
from intake.meaning import similar
from intake.meaning.generator import Meaning, download_notice
from intake.meaning.held_out import FEWEST_WORDS, held_out_match
from intake.meaning.learning import models_of, set_relearning
from intake.meaning.models import fits_of
from lexicon_app.jobs.forms import job_form
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import is_number, refusals_on
from tarazu_core.errors import TarazuError
from tarazu_core.transliteration.text import ROMAN


class MeaningForm(forms.Form):
    """The generator's settings, for one lexicon."""

    def __init__(self, *args: Any, lexicon: Lexicon, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["from"] = deepcopy(Meaning.fields["from"])
        starts = self.fields["from"].widget
        starts.choices = [choice for choice in starts.choices if choice[0] != lexicon.slug]
        if Lexicon.objects.filter(language=ROMAN.code).exists():
            self.fields["transliterate"] = deepcopy(Meaning.fields["transliterate"])


@supervisors
def meaning(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    fit = fits_of(lexicon).first()
    initial = dict(fit.source.settings) if fit else {}
    if fit and lexicon.language == ROMAN.code:
        initial["transliterate"] = "yes"
    form = job_form(request, MeaningForm, lexicon=lexicon, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            job = start_generating(Meaning.code, form.cleaned_data, slug=slug, by=request.user)
            return redirect(job)
    context = {
        "lexicon": lexicon,
        "form": form,
        "fit": fit,
        "match": held_out_match(lexicon, request.user),
        "fewest": FEWEST_WORDS,
        "has_words": lexicon.entries.exists(),
    }
    return render(
        request, "intake/meaning/meaning.html", context | _about_model(lexicon, bool(fit))
    )


@supervisors
@require_POST
def relearning(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    set_relearning(lexicon, "relearns" in request.POST, by=request.user)
    messages.success(request, _("Saved."))
    return redirect("meaning", slug)


@supervisors
def nearest(request: SignedInRequest, entry_id: int) -> HttpResponse:
    """A part of an entry's page."""
    entry = get_object_or_404(masked_entries(request.user).select_related("lexicon"), pk=entry_id)
    context = {
        "lexicon": entry.lexicon,
        "entry": entry,
        "nearest": similar.nearest_entries(entry, request.user),
    }
    return render(request, "intake/meaning/nearest.html", context)


@supervisors
def more_like(request: SignedInRequest, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(masked_entries(request.user).select_related("lexicon"), pk=entry_id)
    lexicon = entry.lexicon
    also = [int(pk) for pk in request.GET.getlist("and") if is_number(pk)][: similar.NEAREST]
    chosen = lexicon.entries.filter(pk__in=[entry_id, *also]).order_by("id")
    if not (seeds := list(dict.fromkeys(chosen.values_list("spelling", flat=True)))):
        raise Http404
    if request.method == "POST" and "add" not in request.POST:
        title, page = _("Finding words that %s lacks") % lexicon, request.get_full_path()
        work = similar.read_lacking_words
        return redirect(
            start_job(work, title=title, by=request.user, leads_to=page, lexicon=lexicon)
        )
    form = forms.Form(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            words = request.POST.getlist("word")[: similar.PROPOSED]
            return redirect(similar.add_proposed(lexicon, words, entry.spelling, by=request.user))
    proposals = similar.proposals(lexicon, seeds)
    context = {"lexicon": lexicon, "form": form, "seeds": seeds, "proposals": proposals}
    about = _about_model(lexicon) if proposals is None else {}
    return render(request, "intake/meaning/more.html", context | about)


def _about_model(lexicon: Lexicon, has_run: bool = False) -> dict[str, Any]:
    try:
        models = models_of(lexicon, None)
    except TarazuError as refusal:
        return {"refusal": str(refusal)}
    download = "" if has_run else download_notice(models)
    return {"download": download, "languages": models[0].language_names}
