from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from annotation.blindness import visible_suggestions
from evaluation.corpora.models import Corpus
from evaluation.learned.services import Learned, start_learning
from evaluation.runs.models import learnings_of
from lexicon_app.jobs.forms import job_form
from lexicon_app.models import Import, Lexicon, Suggestion, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on
from tarazu_core.scoring.options import can_meet

STRONGEST_SHOWN = 10


class LearnForm(forms.Form):
    corpus = forms.ChoiceField(label=Learned.fields["corpus"].label)
    entries = Learned.fields["entries"]

    def __init__(self, *args: Any, corpora: dict[str, Corpus]) -> None:
        super().__init__(*args)
        self.fields["corpus"].choices = corpora  # type: ignore[attr-defined]


@supervisors
def learn_page(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    corpora = {
        str(corpus.slug): corpus
        for corpus in Corpus.objects.all()
        if can_meet(corpus.language, lexicon.language)
    }
    form = job_form(request, LearnForm, corpora=corpora)
    if form.is_valid():
        with refusals_on(form):
            corpus, entries = corpora[form.cleaned_data["corpus"]], form.cleaned_data["entries"]
            return redirect(start_learning(lexicon, corpus, entries, by=request.user))
    learnings = list(learnings_of(lexicon).defer("details"))
    latest = learnings[0] if learnings else None
    context = {
        "lexicon": lexicon,
        "corpora": corpora,
        "form": form,
        "latest": latest,
        "earlier": learnings[1:],
        "strongest": latest and _strongest(latest, request.user),
    }
    return render(request, "evaluation/learned/learn.html", context)


def _strongest(source: Import, viewer: User) -> list[tuple[Any, list[Suggestion]]]:
    shown = visible_suggestions(viewer).filter(source=source, entry__retired=False)
    shown = shown.select_related("entry")
    sides = [
        (_("Most positive"), list(shown.filter(folded__gt=0).order_by("-raw")[:STRONGEST_SHOWN])),
        (_("Most negative"), list(shown.filter(folded__lt=0).order_by("raw")[:STRONGEST_SHOWN])),
    ]
    return [side for side in sides if side[1]]
