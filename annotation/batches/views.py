from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.batches import decisions
from annotation.batches.access import batch_for
from annotation.batches.forms import DecisionForm
from annotation.blindness import visible_items
from annotation.models import Batch, Side
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import (
    SignedInRequest,
    batch_people,
    require_supervisor,
    supervisors,
)
from lexicon_app.web.forms import posted, refusals_on
from lexicon_app.web.paging import page_of

DECISIONS = {
    "accept": decisions.override,
    "return": decisions.return_batch,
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
        "page": page_of(request, shown.with_progress()),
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
    words = words.select_related("entry", "linguist_tag", "expert_tag", "ruling")
    side = batch.side_of(request.user)
    context = {
        "lexicon": batch.lexicon,
        "batch": Batch.objects.with_progress().get(pk=batch.pk),
        "side": side,
        "can_tag": batch.takes_answers_from(request.user),
        "rounds": batch.rounds.exclude(judged_at=None).defer("report", "sample"),
        "events": list(batch.events.select_related("by")),
        "form": form,
        "page": page_of(request, words.order_by("-awaits_ruling", "-judged", "id")),
    }
    return render(request, "annotation/batches/batch.html", context)


def _decide(batch: Batch, by: User, *, decision: str, person: User, **why: Any) -> None:
    if decision in DECISIONS:
        DECISIONS[decision](batch, by=by, **why)
    else:
        decisions.reassign(batch, Side(decision), person, by=by, **why)
