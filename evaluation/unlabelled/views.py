from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluation.unlabelled.forms import FileForm, SentenceForm
from evaluation.unlabelled.models import ScoredFile
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.forms import job_form
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on
from lexicon_app.web.responses import download, page_of
from tarazu_core.errors import TarazuError


@supervisors
@require_POST
def sentence(request: SignedInRequest) -> HttpResponse:
    from evaluation.unlabelled.scoring import score_sentence

    form = SentenceForm(request.POST)
    context: dict[str, Any] = {"form": form}
    if form.is_valid() and (text := form.cleaned_data["text"]):
        lexicon, release = form.source()
        try:
            verdict = score_sentence(
                lexicon, text, form.options(), by=request.user, release=release
            )
            context |= {"verdict": verdict, "lexicon": lexicon}
        except TarazuError as refusal:
            context["refusal"] = str(refusal)
    return render(request, "evaluation/unlabelled/sentence.html", context)


@supervisors
def score_file(request: SignedInRequest) -> HttpResponse:
    form = job_form(request, FileForm)
    if form.is_valid():
        from evaluation.unlabelled.files import start_scoring
        from tarazu_core.formats.corpora.reading import CorpusOptions

        file, (lexicon, release) = form.cleaned_data["file"], form.source()
        with refusals_on(form):
            job = start_scoring(
                lexicon,
                keep_upload(file, by=request.user),
                now=False,
                by=request.user,
                leads_to=request.path,
                release=release,
                options=form.options(),
                choices=CorpusOptions.among(form.cleaned_data),
                format_name=form.cleaned_data["format"],
            )
            return redirect(job)
    own = ScoredFile.objects.filter(file__by=request.user).select_related("file", "lexicon")
    context = {
        "form": form,
        "page": page_of(request, own.order_by("-id"), 10),
        "has_lexicon": Lexicon.objects.in_use().exists(),
    }
    return render(request, "evaluation/unlabelled/file.html", context)


@supervisors
def scored_file(request: SignedInRequest, file_id: int) -> HttpResponseBase:
    # Another supervisor may be an expert who must not see these scores yet.
    file = get_object_or_404(ScoredFile, pk=file_id, file__by=request.user).file
    return download(file.name, file.chunks())
