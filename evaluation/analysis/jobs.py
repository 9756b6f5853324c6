"""A page that needs a large corpus analysed waits for a job, instead of doing it itself."""

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from evaluation.analysis.cache import analysis_of, is_quick
from evaluation.corpora.models import Corpus
from lexicon_app.jobs.services import start_job
from lexicon_app.jobs.work import kind_of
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
    page = request.get_full_path()
    last = Job.objects.filter(kind=kind_of(analyse), leads_to=page).first()
    if last and not last.is_over:
        return redirect(last)
    if last and last.result_url and last.created_at > timezone.now() - JUST_NOW:
        return None  # the worker's disk is full, or is not ours: another job would not help
    job = start_job(
        analyse,
        title=_("Analyse %s") % corpus,
        by=request.user,
        leads_to=page,
        corpus=corpus,
        language=preparation.lexicon_language,
        senses=preparation.senses,
        first_edition=preparation.first_edition,
    )
    return redirect(job)


def analyse(
    corpus: Corpus,
    language: str,
    senses: str,
    first_edition: bool = False,
    *,
    by: User,
    progress: Progress,
) -> None:
    analysis_of(corpus, Preparation(corpus.language, language, senses, (), first_edition), progress)
