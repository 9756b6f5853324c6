"""A page that needs a large corpus analysed waits for a job, instead of doing it itself."""

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from evaluation.analysis.cache import analysis_of, is_quick
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import corpus_named
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Job, User
from lexicon_app.people.access import SignedInRequest
from tarazu_core.progress import Progress
from tarazu_core.scoring.preparation import Preparation

JUST_NOW = timedelta(minutes=5)


def wait_for_analysis(
    request: SignedInRequest, corpus: Corpus, preparation: Preparation
) -> HttpResponse | None:
    """A redirect to a job that leads back to this page, or None if the page can go on."""
    if request.method != "GET" or request.htmx or is_quick(corpus, preparation):
        return None
    arguments = {
        "corpus": corpus.slug,
        "language": preparation.lexicon_language,
        "senses": preparation.senses,
        "page": request.get_full_path(),
    }
    last = Job.objects.filter(arguments=arguments).first()
    if last and not last.is_over:
        return redirect(last)
    if last and last.result_url and last.created_at > timezone.now() - JUST_NOW:
        return None  # the worker's disk is full, or is not ours: another job would not help
    title = _("Analyse %s") % corpus
    return redirect(start_job(analysis_job, title=title, by=request.user, **arguments))


def analysis_job(
    *, corpus: str, language: str, senses: str, page: str, by: User, progress: Progress
) -> str:
    texts = corpus_named(corpus)
    analysis_of(texts, Preparation(texts.language, language, senses), progress)
    return page
