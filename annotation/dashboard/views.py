from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from annotation.batches.ordering import polar_words_left
from annotation.browse.selection import NO_POS
from annotation.browse.states import State
from annotation.dashboard import rounds as judged
from annotation.dashboard.counts import (
    Census,
    census,
    overruled_suggestions,
)
from annotation.dashboard.rounds import Judged, chart_of, pooled
from annotation.models import PANEL, Batch, Seat, SeatRole
from annotation.pace import mean_pace, pace_by_person
from annotation.reports.breakdown import Tally
from annotation.review.queue import Queue
from lexicon_app.models import Lexicon, Origin, PartOfSpeech, Score, User
from lexicon_app.people.access import SignedInRequest, supervisors

TEMPLATE = "annotation/dashboard/dashboard.html"
LIVE_STATES = [state for state in State if state is not State.RETIRED]
ROUNDS_IN_THE_CHART, ROUNDS_IN_A_TREND, HELD_LISTED = 80, 12, 3
LATEST_BATCHES = 20  # for the figures on suggestions; a release's card counts all


@supervisors
def dashboard(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    counts = census(lexicon, request.user)
    rounds, threshold = judged.judged_rounds(lexicon), float(lexicon.threshold / 100)
    held = list(lexicon.batches.filter(state=Batch.State.HELD))
    context = {
        "lexicon": lexicon,
        "threshold": threshold,
        "chart": chart_of(rounds[-ROUNDS_IN_THE_CHART:], threshold),
        "has_panels": lexicon.batches.filter(protocol=PANEL).exists(),
        "held": held[:HELD_LISTED],
        "more_held": len(held[HELD_LISTED:]),
        "to_decide": len(Queue(lexicon, request.user).to_decide()),
        "open_batches": lexicon.batches.open().count(),
        "release": lexicon.releases.defer("statement").first(),
        **_progress(counts),
        **_scores(counts),
        **_agreement(rounds),
        **_linguists(lexicon, rounds, threshold),
    }
    return render(request, TEMPLATE, context)


@supervisors
def overruled(request: SignedInRequest, slug: str) -> HttpResponse:
    """A part that the dashboard asks for afterwards, since it reads many tags."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    accepted = lexicon.batches.accepted().with_role(SeatRole.LINGUIST)
    latest = accepted.order_by("-closed_at")[:LATEST_BATCHES]
    context = {
        "lexicon": lexicon,
        "latest": LATEST_BATCHES if accepted[LATEST_BATCHES:].exists() else None,
        "tally": overruled_suggestions(latest, request.user),
        "confirming": judged.confirming_in_first_rounds(latest, request.user),
    }
    return render(request, f"{TEMPLATE}#overruled", context)


@supervisors
def polar_left(request: SignedInRequest, slug: str) -> HttpResponse:
    """Another such part, since it reads many suggestions."""
    left = polar_words_left(get_object_or_404(Lexicon, slug=slug), request.user)
    return render(request, f"{TEMPLATE}#polar-left", {"left": left})


def _progress(counts: Census) -> dict[str, Any]:
    in_state: Counter[str] = Counter()
    rows = []
    for pos in PartOfSpeech:
        cells = {state.value: counts.by_state[state, pos] for state in LIVE_STATES}
        in_state.update(cells)
        if total := sum(cells.values()):
            rows.append((pos.value or NO_POS, str(pos.label), total, cells.items()))
    rows.append(("", _("All"), in_state.total(), in_state.items()))
    shares, start = [], 0.0
    for state in filter(in_state.__getitem__, LIVE_STATES):
        share = in_state[state] / in_state.total()
        shares.append((state, in_state[state], start, share))
        start += share
    return {
        "shares": shares,
        "untagged": in_state[State.UNTAGGED],
        "states": LIVE_STATES,
        "by_pos": rows,
        "accepted": Tally(in_state[State.ACCEPTED], in_state.total()),
    }


def _scores(counts: Census) -> dict[str, Any]:
    scored, most = counts.by_score.total(), max(counts.by_score.values(), default=1)
    return {
        "scores": [
            (score, Tally(counts.by_score[score], scored), counts.by_score[score] / most)
            for score in Score.values
        ],
        "origins": [(each, counts.by_origin[each]) for each in Origin if counts.by_origin[each]],
    }


def _agreement(rounds: Sequence[Judged]) -> dict[str, Any]:
    first, final = judged.first_rounds(rounds), judged.final_rounds(rounds)
    groups = [(_("Round %d") % number, group) for number, group in judged.by_number(rounds)]
    groups += [(_("Final rounds"), final), (_("Audits of imported scores"), judged.audits(rounds))]
    return {
        "first": pooled(first),
        "final": pooled(final),
        "groups": [(name, len(group), pooled(group)) for name, group in groups if group],
    }


def _linguists(lexicon: Lexicon, rounds: Sequence[Judged], threshold: float) -> dict[str, Any]:
    paces, first = pace_by_person(lexicon), judged.first_rounds_by_linguist(lexicon, rounds)
    seats = Seat.objects.filter(batch__lexicon=lexicon, role=SeatRole.LINGUIST)
    people = User.objects.filter(pk__in={*paces, *first}).filter(pk__in=seats.values("user"))
    rows = []
    for person in people.order_by("username"):
        own = first.get(person.pk, [])
        trend = chart_of(own[-ROUNDS_IN_A_TREND:], threshold)
        rows.append((person, len(own), pooled(own), trend, paces.get(person.pk)))
    return {"linguists": rows, "pace": mean_pace(paces.values())}
