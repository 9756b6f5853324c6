"""The page of the queue. Its address holds all that it remembers:

`reason` and that reason's filters; `skipped`, how many cases were put off; `trail`, the cases
before this one, to go back to; and `case`, if it shows one in particular.
"""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.blindness import visible_entries, visible_items
from annotation.models import LONGEST_COMMENT, Dismissal, Ruling
from annotation.review import deciding
from annotation.review.answers import with_reasons
from annotation.review.queue import Case, Key, Queue, reasons
from annotation.rulings.forms import WordForm
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in, page_before, posted, refusals_on
from tarazu_core.errors import TarazuError
from tarazu_core.scale import SCALE

TEMPLATE = "annotation/review/queue.html"
HIDES_NAMES = "hides_names"  # in the session
LONGEST_TRAIL = 20


class DecisionForm(WordForm):
    verdict = forms.ChoiceField(choices=[(each, each) for each in deciding.VERDICTS])
    seen = forms.CharField(widget=forms.HiddenInput)
    comment = forms.CharField(
        label="Comment for the linguist",
        required=False,
        max_length=LONGEST_COMMENT,
        widget=forms.Textarea(attrs={"rows": 1, "dir": "auto", "data-key": "KeyC"}),
    )


@supervisors
def review(request: SignedInRequest, slug: str) -> HttpResponse:
    queue = Queue(get_object_or_404(Lexicon, slug=slug), request.user, request.GET)
    key, skipped = Key.read(request.GET.get("case", "")), number_in(request.GET, "skipped") or 0
    trail = list(filter(None, map(Key.read, request.GET.get("trail", "").split(","))))
    form = DecisionForm(posted(request))
    if form.is_bound and not key:
        raise TarazuError("The page is out of date. Open it again.")
    if key and form.is_valid():
        with refusals_on(form):
            deciding.decide(queue.case(key), **form.cleaned_data, by=request.user)
            return redirect(_address(queue, skipped, [*trail, key]))
    if queue.reason and (detour := queue.reason.detour(request, queue)):
        return detour

    keys = queue.waiting()
    if key in keys:
        skipped = keys.index(key)
    skipped = skipped if skipped < len(keys) else 0
    key = key or (keys[skipped] if keys else None)
    context = {
        "lexicon": queue.lexicon,
        "reason": queue.reason,
        "counts": queue.counts(),
        "to_decide": len(queue.to_decide()),
        "waiting": len(keys),
        "tools": queue.reason.tools(queue) if queue.reason else {},
        "previous": trail and _previous(queue, trail[-1]),
        "back": trail and _address(queue, skipped, trail[:-1], trail[-1]),
    }
    if key:
        context |= _showing(request, queue.case(key), form, is_waiting=key in keys)
        context["here"] = _address(queue, skipped, trail, key)
        context["later"] = _address(queue, skipped + (key in keys), [*trail, key])
    return render(request, TEMPLATE, context)


def _address(queue: Queue, skipped: int, trail: list[Key], case: Key | None = None) -> str:
    names = ("reason", *queue.reason.filters) if queue.reason else ()
    query: dict[str, Any] = {name: queue.asked.get(name) for name in names}
    query |= {"skipped": skipped, "trail": ",".join(map(str, trail[-LONGEST_TRAIL:]))}
    query["case"] = case and str(case)
    return reverse("review", args=[queue.lexicon.slug], query={n: v for n, v in query.items() if v})


def _showing(
    request: SignedInRequest, case: Case, form: DecisionForm, is_waiting: bool
) -> dict[str, Any]:
    decision = None if is_waiting else _decision(case.key, case.entry, request.user)
    ruling = case.item.ruling if case.item else None
    shown = {"spelling": case.entry.spelling, "pos": case.entry.pos, "seen": case.seen}
    if not form.is_bound:
        form.initial = shown | {"comment": getattr(ruling or decision, "comment", "")}
    elif request.POST.get("seen") != case.seen:
        form.data = request.POST.dict() | shown  # now that the page shows what has changed
    hides_names = request.session.get(HIDES_NAMES, False)
    open_item = case.entry.items.filter(is_open=True).select_related("batch").first()
    return {
        "case": case,
        "why": reasons()[case.key.reason],
        "form": form,
        "decision": ruling or decision,
        "hides_names": hides_names,
        # In the order of the seats, a tag's place would name its author.
        "tags": sorted(case.tags, key=lambda tag: (tag.flag, tag.score))
        if hides_names
        else case.tags,
        "batch": getattr(case.item or open_item, "batch", None),
        "scale": SCALE,
    }


def _decision(key: Key, entry: Entry, viewer: User) -> Ruling | Dismissal | None:
    """What this supervisor last did about the case."""
    dismissal = Dismissal.objects.filter(**key._asdict(), by=viewer).last()
    ruling = entry.rulings.filter(by=viewer).last()
    return dismissal if dismissal and (dismissal.kept or entry.retired) else ruling


def _previous(queue: Queue, key: Key) -> dict[str, Any]:
    entries = visible_entries(queue.viewer).filter(lexicon=queue.lexicon)
    if not (entry := entries.filter(pk=key.entry_id).first()):
        return {}
    is_decided = key not in queue.waiting()
    return {"entry": entry, "decision": is_decided and _decision(key, entry, queue.viewer)}


@supervisors
def count(request: SignedInRequest, slug: str) -> HttpResponse:
    """The number on the tab, which a page asks for once it is shown."""
    waiting = Queue(get_object_or_404(Lexicon, slug=slug), request.user).to_decide()
    return render(request, f"{TEMPLATE}#count", {"to_decide": len(waiting)})


@supervisors
def word_of_batch(request: SignedInRequest, slug: str, item_id: int) -> HttpResponse:
    """Any word of a batch can be ruled on, whether or not it waits."""
    items = with_reasons(visible_items(request.user).filter(batch__lexicon__slug=slug))
    reason, entry_id = get_object_or_404(items.values_list("reason", "entry"), pk=item_id)  # type: ignore[misc]
    key = Key(reason or "contests", entry_id, str(item_id))
    return redirect(reverse("review", args=[slug], query={"case": str(key)}))


@supervisors
def by_reason(request: SignedInRequest, slug: str, reason: str = "") -> HttpResponse:
    """A short address for one reason's part of the queue."""
    query = ({"reason": reason} if reason else {}) | request.GET.dict()
    return redirect(reverse("review", args=[slug], query=query))


@supervisors
@require_POST
def hide_names(request: SignedInRequest, slug: str) -> HttpResponse:
    """Whether this supervisor rules without knowing who gave which answer."""
    request.session[HIDES_NAMES] = "hide" in request.POST
    return redirect(page_before(request) or reverse("review", args=[slug]))
