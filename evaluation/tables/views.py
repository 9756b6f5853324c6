from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from evaluation.corpora.models import Corpus
from evaluation.runs.models import Run
from evaluation.tables.forms import TablesForm
from evaluation.tables.models import Tables
from lexicon_app.jobs.forms import job_form
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on
from lexicon_app.web.responses import page_of

Row = dict[str, Any]
P_OF = {"accuracy": "p", "macro_f1": "macro_f1_p"}


@supervisors
def new_tables(request: SignedInRequest) -> HttpResponse:
    form = job_form(request, TablesForm, initial={"method": ""})
    if form.is_valid():
        from evaluation.tables.services import start_tables

        lexicons, corpora = form.cleaned_data["lexicons"], list(form.cleaned_data["corpora"])
        with refusals_on(form):
            return redirect(start_tables(lexicons, corpora, form.choices(), by=request.user))
    context = {
        "form": form,
        "has_lexicon": Lexicon.objects.in_use().exists(),
        "has_corpus": Corpus.objects.exists(),
        "page": page_of(request, Tables.objects.all(), 10),
    }
    return render(request, "evaluation/tables/new.html", context)


@supervisors
def tables(request: SignedInRequest, tables_id: int) -> HttpResponse:
    made = get_object_or_404(Tables, pk=tables_id)
    lexicons, corpora = made.figures["lexicons"], made.figures["corpora"]
    names = {each["lexicon"]: each["name"] for each in lexicons} | {None: _("Baseline")}
    columns = [_rows(corpus, names) for corpus in corpora]
    run_ids = [row["run"] for rows in columns for row in rows if row["run"]]
    methods = {each["method"] for each in lexicons}
    context = {
        "tables": made,
        "method": methods.pop() if len(methods) == 1 else "",
        "by_corpus": list(zip(corpora, columns, strict=True)),
        "by_lexicon": list(zip(*columns, strict=True)),
        "any_seen": any(row.get("held_out") for rows in columns for row in rows),
        "kept_runs": set(Run.objects.filter(pk__in=run_ids).values_list("id", flat=True)),
        "overlaps": [_named(pair, names) for pair in made.figures["overlaps"]],
    }
    return render(request, "evaluation/tables/tables.html", context)


@supervisors
def tests(request: SignedInRequest, tables_id: int) -> HttpResponse:
    """Every pair of lexicons on every corpus, which can be hundreds of rows."""
    made = get_object_or_404(Tables, pk=tables_id)
    pairs = []
    for corpus in made.figures["corpora"]:
        names = {each["lexicon"]: each["name"] for each in made.figures["lexicons"]}
        for result in corpus["results"]:
            if (result.get("held_out") or {}).get("because") == "learned":
                names[result["lexicon"]] += "†"
        names[None] = _("Baseline")
        pairs += [_named(test, names) | {"corpus": corpus["name"]} for test in corpus["tests"]]
    context = {"tables": made, "page": page_of(request, pairs, downloads=True)}
    return render(request, "evaluation/tables/tests.html", context)


@supervisors
@require_POST
def delete(request: SignedInRequest, tables_id: int) -> HttpResponse:
    from evaluation.tables.services import delete_tables

    delete_tables(get_object_or_404(Tables, pk=tables_id), by=request.user)
    messages.success(request, _("The tables are deleted."))
    return redirect("new-tables")


def _rows(corpus: Row, names: dict[str | None, str]) -> list[Row]:
    """A row for each lexicon and the baseline. Those that have not seen the texts compete."""
    baseline = corpus["baseline"] | {"lexicon": None, "run": None}
    rows = [row | {"name": names[row["lexicon"]]} for row in [*corpus["results"], baseline]]
    rivals = [row for row in rows if "reason" not in row and not row.get("held_out")]
    tests = {frozenset([test["first"], test["second"]]): test for test in corpus["tests"]}
    for measure, p in P_OF.items():
        best = max(rivals, key=lambda row: row[measure])
        for row in rivals:
            row[f"{measure}_is_best"] = row[measure] == best[measure]
            if row is not best:
                row[p] = tests[frozenset([row["lexicon"], best["lexicon"]])][p]
    return rows


def _named(pair: Row, names: dict[str | None, str]) -> Row:
    return pair | {side: names[pair[side]] for side in ("first", "second")}
