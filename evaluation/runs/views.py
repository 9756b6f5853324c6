"""Starting runs and reading their results. NumPy is loaded only by the pages that need it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from evaluation.corpora.models import Corpus, Label
from evaluation.runs.forms import RunForm
from evaluation.runs.models import Run, name_of_options
from evaluation.runs.own_way import adopt_options, options_of_run, own_options
from evaluation.runs.wording import cautions, check_languages, distinct_names
from lexicon_app.jobs.forms import job_form
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import is_number, refusals_on
from lexicon_app.web.responses import page_of
from tarazu_core.errors import TarazuError
from tarazu_core.labels import NAMES
from tarazu_core.scoring.options import can_meet

EVALUATE = "evaluation/runs/evaluate.html"
MOST_COMPARED = 5


@supervisors
def evaluate(request: SignedInRequest) -> HttpResponse:
    initial = _usual_choices(request.GET.dict())
    form = job_form(request, RunForm, initial=initial)
    if form.is_valid():
        from evaluation.runs.services import start_run

        asked, (lexicon, release) = form.cleaned_data, form.source()
        drawn = {"sample": asked["sample"], "seed": asked["seed"] or 0}
        with refusals_on(form):
            return redirect(
                start_run(
                    lexicon,
                    asked["corpus"],
                    form.options(),
                    by=request.user,
                    release=release,
                    **drawn,
                )
            )
    context = {
        "form": form,
        "has_lexicon": "lexicon" in initial,
        "has_corpus": "corpus" in initial,
        "page": page_of(request, Run.objects.all(), 20, downloads=True),
    }
    return render(request, EVALUATE, context | ({} if form.is_bound else _advice(RunForm(initial))))


@supervisors
def advice(request: SignedInRequest) -> HttpResponse:
    return render(request, f"{EVALUATE}#advice", _advice(RunForm(request.GET)))


@supervisors
def result(request: SignedInRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=run_id)
    report = _full_report(run)
    classes = [(label, NAMES[label]) for label in Label]
    earlier = Run.objects.filter(lexicon=run.lexicon, corpus=run.corpus, pk__lt=run.pk)
    context = {
        "run": run,
        "report": report,
        "labels": Label.labels,
        "baseline": Label[report["baseline"]["label"].upper()],
        "rows": [
            {
                "label": label,
                "name": name,
                "figures": report["classes"][name],
                "cells": [(other, report["confusion"][name][other]) for _label, other in classes],
            }
            for label, name in classes
            if name in report["classes"]
        ],
        "is_own_way": options_of_run(run) == own_options(run.lexicon),
        "previous": earlier.filter(settings=run.settings).first() or earlier.first(),
    }
    return render(request, "evaluation/runs/result.html", context)


@supervisors
@require_POST
def again(request: SignedInRequest, run_id: int) -> HttpResponse:
    from evaluation.runs.services import start_run

    run = get_object_or_404(Run, pk=run_id)
    same: dict[str, Any] = {"release": run.release, "sample": run.sample, "seed": run.seed or 0}
    return redirect(start_run(run.lexicon, run.corpus, run.options, by=request.user, **same))


@supervisors
@require_POST
def adopt(request: SignedInRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(Run, pk=run_id)
    adopt_options(run, by=request.user)
    messages.success(request, _("The lexicon now scores in this way when no method is named."))
    return redirect(run)


@supervisors
@require_POST
def delete(request: SignedInRequest, run_id: int) -> HttpResponse:
    from evaluation.runs.services import delete_run

    delete_run(get_object_or_404(Run, pk=run_id), by=request.user)
    messages.success(request, _("The run is deleted."))
    return redirect("evaluate")


@supervisors
def comparison(request: SignedInRequest) -> HttpResponse:
    from evaluation.runs.report import compare
    from tarazu_core.scoring.comparing import SIGNIFICANCE

    ids = [pk for pk in request.GET.getlist("run") if is_number(pk)]
    runs = list(Run.objects.filter(pk__in=ids).order_by("id"))
    if not 2 <= len(runs) <= MOST_COMPARED:
        messages.error(request, _("Tick from 2 to %d runs to compare.") % MOST_COMPARED)
        return redirect("evaluate")
    columns = list(zip(runs, distinct_names(runs), map(_full_report, runs), strict=True))
    (first, first_name, _report), *others = columns
    tests = [
        (name, run, compare(first, run) if run.corpus.digest == first.corpus.digest else None)
        for run, name, _report in others
    ]
    context = {
        "columns": columns,
        "first": first,
        "first_name": first_name,
        "significance": SIGNIFICANCE,
        "any_held_out": any(run.familiar_because for run in runs),
        "tests": tests,
        "classes": [
            (label, [run.report["classes"].get(NAMES[label]) for run in runs]) for label in Label
        ],
    }
    return render(request, "evaluation/runs/comparison.html", context)


def _full_report(run: Run) -> dict[str, Any]:
    from evaluation.runs.report import polar_coverage_of
    from tarazu_core.scoring.comparing import macro_f1_interval

    return run.report | {
        "polar_coverage": polar_coverage_of(run),
        "macro_f1_interval": macro_f1_interval(run.report["confusion"]),
    }


def _usual_choices(asked: dict[str, Any]) -> dict[str, Any]:
    """What the address asks for, else the last run's choices, else a pair that can meet."""
    last = Run.objects.filter(lexicon__archived_at=None).first()
    if last and not asked.keys() & {"lexicon", "corpus"}:
        is_own = last.options == own_options(last.lexicon, last.release)
        method = "" if is_own else last.options.method
        return {"lexicon": last.lexicon.slug, "corpus": last.corpus.slug, "method": method}
    lexicons = sorted(Lexicon.objects.in_use(), key=lambda each: each.slug != asked.get("lexicon"))
    corpora = sorted(Corpus.objects.all(), key=lambda each: each.slug != asked.get("corpus"))
    choices = {"method": ""}
    choices |= {"lexicon": lexicons[0].slug} if lexicons else {}
    choices |= {"corpus": str(corpora[0].slug)} if corpora else {}
    pairs = (
        {"lexicon": lexicon.slug, "corpus": str(corpus.slug)}
        for lexicon in (lexicons[:1] if "lexicon" in asked else lexicons)
        for corpus in (corpora[:1] if "corpus" in asked else corpora)
        if can_meet(corpus.language, lexicon.language)
    )
    return choices | next(pairs, {}) | asked


def _advice(form: RunForm) -> dict[str, Any]:
    from evaluation.runs import familiarity

    if not form.is_valid():
        return {}
    corpus, (lexicon, release) = form.cleaned_data["corpus"], form.source()
    try:
        check_languages(corpus.language, lexicon.language)
    except TarazuError as refusal:
        return {"obstacle": str(refusal)}
    options = form.options()
    notes = familiarity.warnings(lexicon, corpus, options, release)
    notes += cautions((release or lexicon).language_rules, corpus, options)
    own_way = name_of_options(options, corpus.language, of_release=bool(release))
    return {"notes": notes, "own_way": "" if form.cleaned_data["method"] else own_way}
