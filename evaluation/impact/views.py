from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from annotation.batches.views import redirect_to_batches
from annotation.blindness import visible_entries
from annotation.models import Batch
from evaluation.impact.forms import WeightiestForm, WhatIfForm
from evaluation.opinions.sources import Source, sources_for
from evaluation.runs.models import Run
from evaluation.runs.reviewing import EntriesForm
from evaluation.runs.text_views import analysed_run
from lexicon_app.models import Score, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.responses import DOWNLOAD
from tarazu_core.errors import TarazuError

if TYPE_CHECKING:
    from evaluation.impact.whatif import WhatIf

SHOWN = 100
FIRST_TRIED = 8
FLIPS_SHOWN = 5


@analysed_run
def impact(request: SignedInRequest, run: Run) -> HttpResponse:
    from evaluation.impact.listing import impact_of
    from evaluation.impact.services import review_weightiest
    from evaluation.runs.record import record_of

    form = WeightiestForm.for_lexicon(run.lexicon, request.user, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _made(request, review_weightiest(run, by=request.user, **form.cleaned_data))
    found = impact_of(record_of(run), run.lexicon, SHOWN, SHOWN, viewer=request.user)
    context = {
        "run": run,
        "form": form,
        "impact": found,
        "second_opinion": _second_opinion(run, request.user),
    }
    return render(request, "evaluation/impact/impact.html", context)


@supervisors
@require_POST
def review(request: SignedInRequest, run_id: int) -> HttpResponse:
    from evaluation.impact.services import review_entries

    run, form = get_object_or_404(Run, pk=run_id), EntriesForm(request.POST)
    if not form.is_valid():
        raise TarazuError(
            " ".join(str(error) for errors in form.errors.values() for error in errors)
        )
    people = form.cleaned_data
    ticked = people.pop("entry"), people.pop("word")
    return _made(request, review_entries(run, *ticked, by=request.user, **people))


@supervisors
@require_POST
def try_words(request: SignedInRequest, run_id: int) -> HttpResponse:
    """From a text's ticked words to What if, leaving the form's token out of the address."""
    words = [ticked.split("|", 2)[-1] for ticked in request.POST.getlist("word")]
    query = {"entry": request.POST.getlist("entry"), "word": words}
    return redirect(reverse("what-if", args=[run_id], query=query))


@analysed_run
def what_if(request: SignedInRequest, run: Run) -> HttpResponse:
    from evaluation.impact import whatif

    form = WhatIfForm(request.GET)
    form.full_clean()
    listed = _listed(request, run, form)
    tried = form.tried(listed)
    context = {"run": run, "tried": tried} | _flips(whatif.what_if(run, tried, by=request.user))
    context |= {"rows": _rows_to_try(request, run, listed, tried), "scores": Score.values}
    if request.htmx:
        return render(request, "evaluation/impact/what_if.html#outcome", context)
    return render(request, "evaluation/impact/what_if.html", context)


@analysed_run
def over_time(request: SignedInRequest, run: Run) -> HttpResponse:
    from evaluation.runs.familiarity import learning_from

    if request.htmx or DOWNLOAD in request.GET:
        return render(request, "evaluation/impact/over_time.html#chart", _chart_of(run))
    others = run.lexicon.runs.exclude(corpus=run.corpus).order_by()
    latest = others.values("corpus").annotate(last=Max("id")).values("last")
    context = {
        "run": run,
        "others": Run.objects.filter(pk__in=latest),
        # The chart uses today's suggestions, not the run's.
        "is_learned": bool(learning_from(run.lexicon, run.corpus, run.options)),
    }
    return render(request, "evaluation/impact/over_time.html", context)


def _second_opinion(run: Run, viewer: User) -> Source | None:
    """The run's corpus as a judge of the accepted scores, which the ranking leaves out."""
    if not visible_entries(viewer, run.lexicon).exclude(score=None).exists():
        return None
    return next((each for each in sources_for(run.lexicon) if each.corpus == run.corpus), None)


def _made(request: SignedInRequest, batches: list[Batch]) -> HttpResponse:
    words = sum(batch.size for batch in batches)
    made = ngettext(
        "%d word is sent for review. Once it is accepted, run the evaluation again.",
        "%d words are sent for review. Once they are accepted, run the evaluation again.",
        words,
    )
    messages.success(request, made % words)
    return redirect_to_batches(batches)


def _flips(outcome: "WhatIf") -> dict[str, Any]:
    from evaluation.runs.texts import outcomes

    kinds = (
        (_("Now right"), outcome.fixed),
        (_("Now wrong"), outcome.broken),
        (_("Changed, but still wrong"), outcome.still_wrong),
    )
    figures = outcome.summary()
    return {
        "figures": figures,
        "gain": round(100 * (figures["accuracy"] - figures["accuracy_before"]), 2),
        "flips": [
            (title, len(places), outcomes(outcome.after, places[:FLIPS_SHOWN].tolist()))
            for title, places in kinds
            if len(places)
        ],
    }


def _listed(request: SignedInRequest, run: Run, form: WhatIfForm) -> list[int | str]:
    """Entries by id and words that have none by spelling, with the typed words first."""
    from evaluation.impact.listing import weightiest_ids
    from evaluation.impact.whatif import look_up
    from evaluation.runs.record import record_of

    listed: list[int | str] = []
    for word in form.words():
        try:
            listed += look_up(run, word, request.user)
        except TarazuError as refusal:
            messages.warning(request, str(refusal))
    listed += form.listed()
    return list(dict.fromkeys(listed or weightiest_ids(record_of(run), FIRST_TRIED)))


def _rows_to_try(
    request: SignedInRequest, run: Run, listed: list[int | str], tried: dict[int | str, int]
) -> list[dict[str, Any]]:
    from evaluation.runs.record import record_of

    scored = record_of(run).scored
    shown = visible_entries(request.user).filter(lexicon=run.lexicon)
    entries: dict[Any, Any] = shown.in_bulk([each for each in listed if isinstance(each, int)])
    used: dict[Any, float] = dict(zip(scored.listing.ids, scored.scores.tolist(), strict=True))
    return [
        {"entry": entries.get(each), "word": each, "field": WhatIfForm.field_of(each)}
        | {"used": used.get(each), "tried": tried.get(each)}
        for each in listed
        if each in entries or isinstance(each, str)
    ]


def _chart_of(run: Run) -> dict[str, Any]:
    from evaluation.impact.timeline import Chart, timeline
    from evaluation.runs.services import trial_of

    trial = trial_of(run.lexicon, run.corpus, run.options, run.sample, run.seed or 0)
    points = timeline(run.lexicon, trial)
    shares = [share for each in points for share in (each.accuracy, each.held_out)]
    chart = Chart(len(points), [share for share in shares if share is not None])
    # A release has no suggestions, so it is a dot of its own beside the lexicon's lines.
    whole = [None if each.moment.release else each.accuracy for each in points]
    unseen = [None if each.moment.release else each.held_out for each in points]
    return {
        "run": run,
        "chart": chart,
        "whole": chart.line(whole),
        "unseen": chart.line(unseen),
        "points": [
            (each, chart.x(at), chart.y(each.accuracy or 0)) for at, each in enumerate(points)
        ],
    }
