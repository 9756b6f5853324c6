from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from intake.extraction import services
from intake.extraction.forms import ExtractForm
from intake.imports.forms import FrequentWordsForm
from lexicon_app.jobs.forms import job_form
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on


@supervisors
def frequent_words(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, form = get_object_or_404(Lexicon, slug=slug), job_form(request, FrequentWordsForm)
    if form.is_valid():
        top = form.cleaned_data["top"]
        return redirect(services.start_frequent_words(lexicon, top, by=request.user))
    return render(request, "intake/extraction/frequent.html", {"lexicon": lexicon, "form": form})


@supervisors
def extract(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    form = job_form(request, ExtractForm)
    if form.is_valid():
        with refusals_on(form):
            return redirect(
                services.start_extraction(lexicon, by=request.user, **form.cleaned_data)
            )
    return render(request, "intake/extraction/extract.html", {"lexicon": lexicon, "form": form})
