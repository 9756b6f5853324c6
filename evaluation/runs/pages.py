"""What the pages that look inside a run have in common."""

from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404

from evaluation.runs.models import Run
from lexicon_app.people.access import SignedInRequest, View, supervisors


def analysed_run(view: View) -> View:
    """For supervisors. The view is given the run, once its corpus's analysis is at hand."""

    @supervisors
    @wraps(view)
    def with_run(request: SignedInRequest, run_id: int, **others: Any) -> HttpResponseBase:
        from evaluation.analysis.jobs import wait_for_analysis
        from evaluation.runs.record import record_of

        run = get_object_or_404(Run, pk=run_id)
        waiting = wait_for_analysis(request, run.corpus, record_of(run).trial.preparation)
        return waiting or view(request, run, **others)

    return with_run
