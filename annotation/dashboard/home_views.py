from django.db.models import Count, F, Q
from django.http import HttpResponse
from django.shortcuts import render

from annotation.blindness import visible_entries, visible_items
from annotation.dashboard.counts import progress_by_lexicon
from annotation.gold.practice import lexicons_to_practise
from annotation.models import AT_WORK, Batch, Seat, SeatRole
from annotation.rulings.services import awaiting_ruling
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import SignedInRequest, signed_in, supervisors
from lexicon_app.web.responses import page_of

RECENT = 5


@signed_in
def home(request: SignedInRequest) -> HttpResponse:
    me = request.user
    mine = Batch.objects.tagged_by(me).filter(lexicon__archived_at=None).select_related("lexicon")
    my_turn = Seat.objects.current().filter(
        user=me, submitted=False, batch__in=mine.filter(state__in=AT_WORK)
    )
    to_tag = my_turn.with_progress().select_related("batch__lexicon").order_by("batch_id")
    ruled = visible_items(me).filter(batch__in=mine, ruling__isnull=False)
    own = Seat.objects.filter(user=me).exclude(role=SeatRole.EXPERT)
    judged = own.filter(batch__rounds__judged_at__isnull=False)
    context: dict[str, object] = {
        "page": page_of(request, to_tag, size=12),
        "practices": lexicons_to_practise(me),
        "with_others": mine.open().exclude(pk__in=my_turn.values("batch")).order_by("id")[:50],
        "finished": mine.filter(state=Batch.State.ACCEPTED).order_by("-closed_at")[:RECENT],
        "judged_in": Lexicon.objects.filter(pk__in=judged.values("batch__lexicon")),
        "ruled": ruled.select_related("ruling", "entry__lexicon").order_by("-ruling")[:RECENT],
    }
    if me.is_supervisor:
        context |= _for_a_supervisor(me)
    return render(request, "annotation/dashboard/home.html", context)


def _for_a_supervisor(me: User) -> dict[str, object]:
    deserted = Seat.objects.current().filter(user__is_active=False).values("batch")
    stuck = (Q(state=Batch.State.HELD) | Q(pk__in=deserted)) & Q(lexicon__archived_at=None)
    rulings = (
        awaiting_ruling(me)
        .filter(batch__lexicon__archived_at=None)
        .values(slug=F("batch__lexicon__slug"), name=F("batch__lexicon__name"))
    )
    return {
        "stuck": Batch.objects.open().filter(stuck).select_related("lexicon").order_by("id")[:50],
        "rulings": rulings.annotate(count=Count("id")).order_by("name"),
        "lexicons": Lexicon.objects.in_use().order_by("-id")[:RECENT],
        "has_words": visible_entries(me).live().exists(),
        "has_team": User.objects.active().exclude(pk=me.pk).exists(),
        "has_batches": Batch.objects.exists(),
    }


@supervisors
def lexicons(request: SignedInRequest) -> HttpResponse:
    of_lexicon = progress_by_lexicon()
    rows = [(lexicon, of_lexicon.get(lexicon.pk)) for lexicon in Lexicon.objects.in_use()]
    return render(
        request,
        "annotation/dashboard/lexicons.html",
        {"rows": rows, "archived": Lexicon.objects.exclude(archived_at=None)},
    )
