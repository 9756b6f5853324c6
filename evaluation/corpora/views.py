from operator import itemgetter

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from evaluation.corpora.forms import CorpusForm
from evaluation.corpora.models import Corpus
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.forms import job_form
from lexicon_app.jobs.services import start_job
from lexicon_app.models import StoredFile
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in, refusals_on
from lexicon_app.web.responses import download, page_of
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.writing import csv_chunks

PROBLEMS_SHOWN = 10


@supervisors
def corpora(request: SignedInRequest) -> HttpResponse:
    form = job_form(request, CorpusForm)
    kept_id = number_in(request.POST, "kept") or 0
    kept = StoredFile.objects.filter(pk=kept_id, by=request.user).first()
    if kept:
        form.use_kept(kept)
    if form.is_valid():
        from evaluation.corpora.uploads import upload_corpus
        from tarazu_core.formats.corpora.reading import CorpusOptions

        asked = form.cleaned_data
        about = {name: asked[name] for name in ("language", "name", "credit")}
        with refusals_on(form):
            upload = (
                kept if kept and not asked["file"] else keep_upload(asked["file"], by=request.user)
            )
            form.use_kept(upload)
            try:
                return redirect(
                    upload_corpus(upload, CorpusOptions.among(asked), by=request.user, **about)
                )
            except Unsettled as question:
                form.point_at(question.option)
                raise
    context = {"form": form, "corpora": Corpus.objects.all()}
    return render(request, "evaluation/corpora/list.html", context)


@supervisors
@require_POST
def add_movie_reviews(request: SignedInRequest) -> HttpResponse:
    from evaluation.corpora.store import import_movie_reviews

    return redirect(
        start_job(import_movie_reviews, title=_("Add the movie reviews"), by=request.user)
    )


@supervisors
def corpus(request: SignedInRequest, corpus_slug: str) -> HttpResponse:
    corpus = get_object_or_404(Corpus, slug=corpus_slug)
    page = page_of(request, range(corpus.size), 25)
    rejected = corpus.findings["rejected"]
    # Grouped by reason, so that a hundred blank rows hide nothing rarer.
    by_reason: dict[str, list[dict]] = {}
    for row in rejected:
        by_reason.setdefault(row["reason"], []).append(row)
    labels = [
        {"label": label, "count": count, "share": count / corpus.size, "written": written}
        for label, count, written in corpus.label_counts
    ]
    context = {
        "corpus": corpus,
        "labels": labels,
        "commonest": max(labels, key=itemgetter("count")),
        "page": page,
        "texts": corpus.texts.filter(position__in=page.object_list),
        "rejected": list(by_reason.items())[:PROBLEMS_SHOWN],
    }
    return render(request, "evaluation/corpora/corpus.html", context)


@supervisors
def problems(request: SignedInRequest, corpus_slug: str) -> HttpResponseBase:
    found = get_object_or_404(Corpus, slug=corpus_slug).findings
    rows = [
        (row["line"], row.get("file"), "left out", row["reason"], row["text"])
        for row in found["rejected"]
    ]
    for repeat in found["repeats"]:
        reason = (
            _("It repeats line %d with another label.")
            if repeat["conflict"]
            else _("It repeats line %d.")
        )
        rows.append((repeat["line"], None, "kept", reason % repeat["first"], None))
    header = "line", "file", "status", "reason", "text"
    return download(
        f"{corpus_slug}-problems.csv", csv_chunks(header, sorted(rows, key=lambda row: row[0]))
    )


@supervisors
@require_POST
def delete(request: SignedInRequest, corpus_slug: str) -> HttpResponse:
    from evaluation.corpora.store import delete_corpus

    delete_corpus(get_object_or_404(Corpus, slug=corpus_slug), by=request.user)
    messages.success(request, _("The corpus is deleted."))
    return redirect("corpora")
