from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.blindness import visible_items
from annotation.models import Item
from annotation.rulings.forms import NO_SCORE, RETIRE, RulingForm
from annotation.rulings.services import awaiting_ruling, latest_ruling_id, settle
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in, page_before, posted, refusals_on
from tarazu_core.scale import SCALE

TEMPLATE = "annotation/rulings/queue.html"
HIDES_NAMES = "hides_names"  # in the session
SEEN = ("spelling", "pos", "retired")  # the form sends back what the page showed of these


@supervisors
def queue(request: SignedInRequest, slug: str) -> HttpResponse:
    """Leads to the next word that waits, after the one given as `?after=`."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    waiting = awaiting_ruling(request.user).filter(batch__lexicon=lexicon)
    item = waiting.filter(pk__gt=number_in(request.GET, "after") or 0).first() or waiting.first()
    if item:
        return redirect(reverse("ruling", args=[slug, item.pk], query=request.GET))
    return render(request, TEMPLATE, {"lexicon": lexicon} | _previous(request))


@supervisors
def ruling(request: SignedInRequest, slug: str, item_id: int) -> HttpResponse:
    items = visible_items(request.user).select_related("entry__lexicon", "batch", "ruling")
    item = get_object_or_404(items, pk=item_id, batch__lexicon__slug=slug)
    entry, lexicon = item.entry, item.entry.lexicon
    seen = {"after": latest_ruling_id(entry)} | {f"seen_{n}": getattr(entry, n) for n in SEEN}
    form = RulingForm(
        posted(request), initial=seen | {"spelling": entry.spelling, "pos": entry.pos}
    )
    onward = reverse("rulings", args=[slug], query={"after": item.pk})
    if form.is_valid():
        with refusals_on(form):
            _settle(item, request.user, **form.cleaned_data)
            return redirect(onward)
        entry.refresh_from_db()
        form.data = request.POST.dict() | seen  # now that the page shows what changed
    hides_names = request.session.get(HIDES_NAMES, False)
    context = {
        "lexicon": lexicon,
        "item": item,
        "form": form,
        "hides_names": hides_names,
        # In the order of the seats, a tag's place would name its author.
        "tags": sorted(item.tags, key=lambda tag: (tag.flag, tag.score))
        if hides_names
        else item.tags,
        "scale": SCALE,
        "onward": onward,
        "waiting": awaiting_ruling(request.user).filter(batch__lexicon=lexicon).count(),
    }
    return render(request, TEMPLATE, context | _previous(request))


@supervisors
@require_POST
def hide_names(request: SignedInRequest, slug: str) -> HttpResponse:
    """Whether this supervisor rules without knowing who gave which answer."""
    request.session[HIDES_NAMES] = "hide" in request.POST
    return redirect(page_before(request) or reverse("rulings", args=[slug]))


def _previous(request: SignedInRequest) -> dict[str, Item | None]:
    items = visible_items(request.user).select_related("entry", "ruling")
    return {"previous": items.filter(pk=number_in(request.GET, "after") or 0).first()}


def _settle(item: Item, by: User, *, verdict: str, **asked: Any) -> None:
    for name in SEEN:
        setattr(item.entry, name, asked.pop(f"seen_{name}"))
    score = None if verdict in (NO_SCORE, RETIRE) else int(verdict)
    settle(item, score, retired=verdict == RETIRE, by=by, **asked)
