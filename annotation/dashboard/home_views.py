from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render

from annotation.blindness import visible_entries, visible_items
from annotation.dashboard.counts import progress_by_lexicon
from annotation.gold.practice import lexicons_to_practise
from annotation.models import AT_WORK, PANEL, Batch, Item, Seat
from annotation.people.profiles import lexicons_judged_in
from annotation.review.queue import Queue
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
    context: dict[str, object] = {
        "page": page_of(request, to_tag, size=12),
        "practices": lexicons_to_practise(me),
        "with_others": mine.open().exclude(pk__in=my_turn.values("batch")).order_by("id")[:50],
        "finished": mine.accepted().order_by("-closed_at")[:RECENT],
        "judged_in": lexicons_judged_in(me),
        "ruled": ruled.select_related("ruling", "entry__lexicon").order_by("-ruling")[:RECENT],
    }
    if me.is_supervisor:
        context |= _for_a_supervisor(me)
    return render(request, "annotation/dashboard/home.html", context)


def _for_a_supervisor(me: User) -> dict[str, object]:
    deserted = Seat.objects.current().filter(user__is_active=False).values("batch")
    stuck = (Q(state=Batch.State.HELD) | Q(pk__in=deserted)) & Q(lexicon__archived_at=None)
    # Only a lexicon with one of these can have a queue, and each queue takes two queries.
    flagged = Item.objects.filter(awaits_ruling=True).values("batch__lexicon")
    with_panels = Batch.objects.filter(protocol=PANEL).values("lexicon")
    likely = Lexicon.objects.in_use().filter(Q(pk__in=flagged) | Q(pk__in=with_panels))
    queues = [(lexicon, len(Queue(lexicon, me).to_decide())) for lexicon in likely]
    return {
        "stuck": Batch.objects.open().filter(stuck).select_related("lexicon").order_by("id")[:50],
        "queues": [(lexicon, count) for lexicon, count in queues if count],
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
