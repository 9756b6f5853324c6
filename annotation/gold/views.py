from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.blindness import visible_entries
from annotation.gold.checks import GOLD_FOR_CHECKS
from annotation.gold.forms import GoldListForm, TickedForm
from annotation.gold.lists import import_gold
from annotation.gold.practice import PRACTICE_SIZE
from annotation.gold.words import NewGold, make_gold, proposals, take_back_gold, visible_gold
from annotation.models import LONGEST_COMMENT
from lexicon_app.lexicons.models import MOST_FREQUENT
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import is_number, refusals_on
from lexicon_app.web.responses import page_of
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.formats.lexicons.options import LexiconOptions

PROPOSED_AT_ONCE = 30


@supervisors
def gold(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, action = get_object_or_404(Lexicon, slug=slug), request.POST.get("action")
    if action in ("confirm", "take-back"):
        messages.success(request, _act(action, lexicon, request))
        return redirect(request.get_full_path())
    form = GoldListForm(request.POST, request.FILES) if action == "import" else GoldListForm()
    if form.is_valid():
        with refusals_on(form):
            options = dict(form.cleaned_data)
            file = options.pop("file")
            made = import_gold(
                lexicon, file.read(), file.name, LexiconOptions(**options), by=request.user
            )
            messages.success(request, _made(made))
            return redirect("gold", slug)
    in_force = lexicon.gold_words.in_force()
    words = visible_gold(lexicon, request.user).select_related("entry")
    words = words.annotate(counts=Exists(in_force.filter(pk=OuterRef("pk"))))
    proposed = proposals(lexicon, request.user).order_by(MOST_FREQUENT, "id")
    tries = (
        lexicon.practices.exclude(passed=None).values("user__username").order_by("user__username")
    )
    context = {
        "lexicon": lexicon,
        "count": in_force.count(),
        "for_practice": PRACTICE_SIZE,
        "for_checks": GOLD_FOR_CHECKS,
        "page": page_of(request, words.order_by("entry__sort_key", "id"), downloads=True),
        "proposed": page_of(request, proposed, PROPOSED_AT_ONCE, downloads=True),
        "shows_proposals": "proposed" in request.GET or not words.exists(),
        "practised": tries.annotate(tries=Count("pk"), passes=Count("pk", filter=Q(passed=True))),
        "longest_note": LONGEST_COMMENT,
        "form": form,
    }
    return render(request, "annotation/gold/gold.html", context)


def _act(action: str, lexicon: Lexicon, request: SignedInRequest) -> str:
    ticked = [int(pk) for pk in request.POST.getlist("entry") if is_number(pk)]
    if not ticked:
        raise TarazuError(_("Tick the words first."))
    if action == "take-back":
        count = take_back_gold(lexicon, ticked, by=request.user)
        return ngettext("%d word is no longer gold.", "%d words are no longer gold.", count) % count
    rows = {pk: TickedForm(request.POST, prefix=str(pk)) for pk in ticked}
    shown = visible_entries(request.user, lexicon).filter(pk__in=ticked)
    now = dict(shown.values_list("id", "score"))
    if not all(
        row.is_valid() and row.cleaned_data["score"] == now.get(pk) for pk, row in rows.items()
    ):
        raise Conflict(_("A score has changed since you opened the page. Check it and try again."))
    words = [NewGold(pk, **row.cleaned_data) for pk, row in rows.items()]
    return _made(make_gold(lexicon, words, by=request.user))


def _made(count: int) -> str:
    return ngettext("%d gold word is saved.", "%d gold words are saved.", count) % count
