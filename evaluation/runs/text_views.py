"""The texts behind a run's figures."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from annotation.blindness import masked_entries
from evaluation.runs.forms import TextsForm
from evaluation.runs.models import Run
from evaluation.runs.reviewing import EntriesForm
from lexicon_app.people.access import SignedInRequest, View, supervisors
from lexicon_app.web.responses import download, page_of
from tarazu_core.errors import NotAllowed
from tarazu_core.scoring.options import transliterates

TEXTS_A_PAGE = 20
OPENING_TOKENS = 50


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


@analysed_run
def texts(request: SignedInRequest, run: Run) -> HttpResponse:
    from evaluation.runs.record import record_of
    from evaluation.runs.texts import chosen_texts, explained

    form = TextsForm(request.GET)
    asked = form.cleaned_data if form.is_valid() else {}
    record = record_of(run)
    chosen, visible = chosen_texts(record, **asked), record.visible_to(request.user)
    page = page_of(request, (chosen & visible).nonzero()[0].tolist(), TEXTS_A_PAGE)
    entries = masked_entries(request.user).filter(lexicon=run.lexicon)
    context = {
        "run": run,
        "form": form,
        "page": page,
        "outcomes": explained(record, list(page), OPENING_TOKENS),
        "withheld": int((~visible).sum()),
        "entry": entries.filter(pk=asked.get("entry") or 0).first(),
        "transliterated": transliterates(run.corpus.language, run.lexicon.language),
    }
    return render(request, "evaluation/runs/texts.html", context)


@analysed_run
def text(request: SignedInRequest, run: Run, position: int) -> HttpResponse:
    from evaluation.runs.record import record_of
    from evaluation.runs.texts import explained, word_rows
    from tarazu_core.scoring.sampling import held_out

    record = record_of(run)
    if position >= run.corpus.size or not record.trial.chosen[position]:
        raise Http404
    place = int(record.trial.positions.searchsorted(position))
    if not record.visible_to(request.user)[place]:
        raise NotAllowed(_("This text holds a word of your open sample, whose score is hidden."))
    [outcome] = explained(record, [place])
    context = {
        "run": run,
        "outcome": outcome,
        "rows": word_rows(outcome.pieces),
        "has_senses": bool(record.trial.preparation.senses),
        "transliterated": transliterates(run.corpus.language, run.lexicon.language),
        "form": EntriesForm.for_lexicon(run.lexicon, request.user),
        "is_held_out": held_out(record.trial.folds)[place],
    }
    return render(request, "evaluation/runs/text.html", context)


@supervisors
def texts_csv(request: SignedInRequest, run_id: int) -> HttpResponseBase:
    from evaluation.runs.record import record_of
    from evaluation.runs.texts import csv_of

    run = get_object_or_404(Run, pk=run_id)
    return download(
        f"{run.lexicon.slug}-on-{run.corpus.slug}-texts.csv", csv_of(record_of(run), request.user)
    )
