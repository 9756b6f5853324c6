from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext

from annotation.batches import decisions
from annotation.batches.access import batch_for
from annotation.batches.forms import (
    DecisionForm,
    GateSizesForm,
    NewBatchesForm,
    NewPanelsForm,
    PanelCostForm,
)
from annotation.batches.making import (
    USUAL_SIZE,
    batch_count,
    free_among,
    in_open_batch,
    make_batches,
    unbatched,
)
from annotation.batches.ordering import words_in_order
from annotation.batches.panels import cost_of, make_panels, usual_raters
from annotation.blindness import visible_entries, visible_items
from annotation.gold.checks import check_results
from annotation.models import PANEL, Batch, SeatRole, with_tags
from annotation.protocols.gate import MOST_FAILED_ROUNDS
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon, Origin, User
from lexicon_app.people.access import (
    SignedInRequest,
    batch_people,
    require_supervisor,
    supervisors,
)
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.responses import page_of
from tarazu_core.statistics.odds import larger_share, matches_needed, pass_chance, sample_size

MOST_OFFERED = 25_000  # the form carries their ids
TEMPLATE = "annotation/batches/new.html"


def offer_batch(
    request: SignedInRequest,
    lexicon: Lexicon,
    entries: EntryQuerySet | list[int] | None,
    purpose: str = "",
    *,
    audit: bool = False,
    raters: list[User] | None = None,
) -> HttpResponse:
    """The form for these entries, in their order. It leaves out those in an open batch."""
    free, left_out = ([], 0) if entries is None else _free_and_left_out(lexicon, entries)
    count = unbatched(lexicon).count() if entries is None else len(free)
    initial = usual_people(lexicon, request.user) | {
        "entries": ",".join(map(str, free)),
        "purpose": purpose,
        "audit": audit or "",
        "top": count,
        "share": lexicon.sample_share,
    }
    is_panel = request.GET.get("protocol") == PANEL and not audit
    if is_panel:
        initial |= usual_raters(lexicon) if raters is None else {"raters": raters}
    context = {
        "lexicon": lexicon,
        "is_panel": is_panel,
        "form": NewPanelsForm(initial=initial) if is_panel else NewBatchesForm(initial=initial),
        "count": count,
        "left_out": left_out,
        "is_cut_short": len(free) == MOST_OFFERED,
        "odds": count and _odds(lexicon, count, USUAL_SIZE, lexicon.sample_share),
    }
    return render(request, TEMPLATE, context)


def redirect_to_batches(batches: list[Batch]) -> HttpResponse:
    first, *others = batches
    return redirect("batches", first.lexicon.slug) if others else redirect(first)


@supervisors
def new_batches(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    if request.method != "POST":
        return offer_batch(request, lexicon, None)
    is_panel = request.GET.get("protocol") == PANEL
    form = (NewPanelsForm if is_panel else NewBatchesForm)(request.POST)
    if form.is_valid():
        with refusals_on(form):
            batches = _make(lexicon, form.cleaned_data, request.user)
            made = ngettext("%d batch is ready.", "%d batches are ready.", len(batches))
            messages.success(request, made % len(batches))
            return redirect_to_batches(batches)
    return render(request, TEMPLATE, {"lexicon": lexicon, "form": form, "is_panel": is_panel})


@supervisors
def audit(request: SignedInRequest, slug: str) -> HttpResponse:
    """Offer a blind sample of the adopted scores that no accepted batch has covered."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    adopted = visible_entries(request.user, lexicon).filter(origin=Origin.IMPORTED)
    unchecked = adopted.exclude(items__batch__state=Batch.State.ACCEPTED).order_by("id")
    return offer_batch(request, lexicon, unchecked, audit=True)


@supervisors
def odds(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, form = get_object_or_404(Lexicon, slug=slug), GateSizesForm(request.GET)
    figures = _odds(lexicon, **form.cleaned_data) if form.is_valid() else None
    return render(request, f"{TEMPLATE}#odds", {"lexicon": lexicon, "odds": figures})


@supervisors
def panel_cost(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, form = get_object_or_404(Lexicon, slug=slug), PanelCostForm(request.GET)
    cost = cost_of(lexicon, **form.cleaned_data) if form.is_valid() else None
    return render(request, "annotation/batches/panel_form.html#cost", {"cost": cost})


def _free_and_left_out(
    lexicon: Lexicon, entries: EntryQuerySet | list[int]
) -> tuple[list[int], int]:
    if isinstance(entries, list):
        free = free_among(lexicon, entries)
        return free[:MOST_OFFERED], len(set(entries)) - len(free)
    taken = Q(in_open_batch()) | Q(retired=True)
    free = list(entries.exclude(taken).values_list("id", flat=True)[:MOST_OFFERED])
    return free, 0 if len(free) == MOST_OFFERED else entries.filter(taken).count()


def _make(lexicon: Lexicon, asked: dict[str, Any], by: User) -> list[Batch]:
    top = words_in_order(lexicon, asked["entries"], asked.get("order", ""), by)[: asked["top"]]
    if "raters" in asked:
        options = {name: asked[name] for name in ("ratings", "size", "purpose")}
        return make_panels(lexicon, top, raters=list(asked["raters"]), by=by, **options)
    return make_batches(
        lexicon,
        top,
        linguists=list(asked.get("linguists", [])),
        expert=asked["expert"],
        size=asked["size"],
        share=asked["share"],
        purpose=asked["purpose"],
        hide_suggestions=asked.get("hide_suggestions", False),
        by=by,
    )


def usual_people(lexicon: Lexicon, supervisor: User) -> dict[str, Any]:
    """Whoever had the last batch, or else all the linguists and the likeliest expert."""
    if last := lexicon.batches.with_role(SeatRole.LINGUIST).last():
        people = {seat.role: seat.user_id for seat in last.current_seats}
        return {"linguists": [people[SeatRole.LINGUIST]], "expert": people.get(SeatRole.EXPERT)}
    by_role = sorted(User.objects.active(), key=lambda p: (p.can_be_expert, p.is_supervisor))
    linguist, *others = by_role
    expert = next((person for person in others if person.can_be_expert), None)
    colleagues = [person.pk for person in others if not person.can_be_expert]
    return {"linguists": [linguist.pk, *colleagues], "expert": expert}


def _odds(lexicon: Lexicon, top: int, size: int, share: int) -> dict[str, Any]:
    batches = batch_count(top, size)
    words = -(-top // batches)
    sample = sample_size(words, share)
    rounds = min(MOST_FAILED_ROUNDS, words // sample)
    threshold = lexicon.threshold
    near = (float(threshold + step) / 100 for step in (-15, -10, -5, 0, 5, 10))
    return {
        "batches": batches,
        "words": words,
        "sample": sample,
        "needed": matches_needed(sample, threshold),
        "larger_share": (larger := larger_share(words, share)),
        "larger_sample": larger and sample_size(words, larger),
        "rounds": rounds,
        "rows": [
            (
                true,
                pass_chance(true, sample, threshold),
                pass_chance(true, sample, threshold, rounds),
            )
            for true in near
            if 0 < true <= 1
        ],
    }


DECISIONS = {
    "accept": decisions.override,
    "return": decisions.return_batch,
    "close": decisions.close_panel,
    "cancel": decisions.cancel,
}


@supervisors
def batches(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    counts = dict(lexicon.batches.order_by().values_list("state").annotate(Count("id")))
    state = request.GET.get("state", "")
    shown = lexicon.batches.filter(state=state) if state in counts else lexicon.batches.all()
    context = {
        "lexicon": lexicon,
        "states": [(choice, counts[choice]) for choice in Batch.State if choice in counts],
        "state": state if state in counts else "",
        "page": page_of(request, shown.with_progress(), downloads=True),
    }
    return render(request, "annotation/batches/list.html", context)


@batch_people
def batch(request: SignedInRequest, batch_id: int) -> HttpResponse:
    batch = batch_for(request.user, batch_id)
    form = DecisionForm(posted(request), batch)
    if form.is_bound:
        require_supervisor(request.user)
    if form.is_valid():
        with refusals_on(form):
            _decide(batch, request.user, **form.cleaned_data)
            return redirect(batch)
        form.data = form.data.copy()
        form.data["version"] = batch.version
    words = visible_items(request.user).filter(batch=batch)
    words = words.select_related("entry", "ruling")
    page = page_of(request, words.order_by("-awaits_ruling", "-judged", "id"), downloads=True)
    seat = batch.seat_of(request.user)
    context = {
        "lexicon": batch.lexicon,
        "batch": Batch.objects.with_progress().get(pk=batch.pk),
        "role": seat.role if seat and not seat.ended else None,
        "can_tag": batch.takes_tags_from(request.user),
        "rounds": batch.rounds.judged().defer("report", "sample"),
        "events": list(batch.events.select_related("by")),
        "check_results": check_results(batch, request.user),
        "form": form,
        "page": page,
        "items": with_tags(page),
    }
    return render(request, "annotation/batches/batch.html", context)


def _decide(
    batch: Batch, by: User, *, decision: str, person: User, leaving: User | None = None, **why: Any
) -> None:
    if decision in DECISIONS:
        DECISIONS[decision](batch, by=by, **why)
    else:
        decisions.reassign(batch, SeatRole(decision), person, by=by, leaving=leaving, **why)
