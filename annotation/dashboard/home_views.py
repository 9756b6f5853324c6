from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import render

from annotation.blindness import visible_items
from annotation.models import Batch
from annotation.rulings.services import awaiting_ruling
from lexicon_app.models import Entry, Lexicon, User
from lexicon_app.people.access import SignedInRequest, signed_in, supervisors
from lexicon_app.web.paging import page_of

RECENT = 5


@signed_in
def home(request: SignedInRequest) -> HttpResponse:
    me = request.user
    mine = Batch.objects.tagged_by(me).with_progress()
    my_turn = ~Q(state=Batch.State.HELD) & (
        Q(linguist=me, linguist_submitted=False) | Q(expert=me, expert_submitted=False)
    )
    ruled = visible_items(me).filter(batch__in=Batch.objects.tagged_by(me), ruling__isnull=False)
    context: dict[str, object] = {
        "page": page_of(request, mine.open().filter(my_turn).order_by("id"), size=12),
        "with_others": mine.open().exclude(my_turn).order_by("id")[:50],
        "finished": mine.filter(state=Batch.State.ACCEPTED).order_by("-closed_at")[:RECENT],
        "ruled": ruled.select_related("ruling", "entry__lexicon").order_by("-ruling")[:RECENT],
    }
    if me.is_supervisor:
        context |= _for_a_supervisor(me)
    return render(request, "annotation/dashboard/home.html", context)


def _for_a_supervisor(me: User) -> dict[str, object]:
    stuck = Q(state=Batch.State.HELD) | Q(linguist__is_active=False) | Q(expert__is_active=False)
    rulings = awaiting_ruling(me).values(
        slug=F("batch__lexicon__slug"), name=F("batch__lexicon__name")
    )
    return {
        "stuck": Batch.objects.open().filter(stuck).select_related("lexicon").order_by("id")[:50],
        "rulings": rulings.annotate(count=Count("id")).order_by("name"),
        "lexicons": Lexicon.objects.order_by("-id")[:RECENT],
        "has_words": Entry.objects.live().exists(),
        "has_team": User.objects.active().exclude(pk=me.pk).exists(),
        "has_batches": Batch.objects.exists(),
    }


@supervisors
def lexicons(request: SignedInRequest) -> HttpResponse:
    counts = Entry.objects.live().values("lexicon").annotate(all=Count("*"), scored=Count("score"))
    of_lexicon = {row["lexicon"]: row for row in counts}
    rows = [(lexicon, of_lexicon.get(lexicon.pk)) for lexicon in Lexicon.objects.all()]
    return render(request, "annotation/dashboard/lexicons.html", {"rows": rows})
