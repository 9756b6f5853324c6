from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from annotation.batches.access import batch_for
from annotation.batches.views import offer_batch
from annotation.checks.findings import WORDING, Scores, clashing, hints_for, relations_and_scores
from annotation.models import Item
from lexicon_app.models import Lexicon, PartOfSpeech
from lexicon_app.people.access import SignedInRequest, supervisors, taggers
from lexicon_app.web.forms import number_in
from lexicon_app.web.responses import page_of
from tarazu_core.checks.base import Related


@taggers
def batch_hints(request: SignedInRequest, batch_id: int) -> HttpResponse:
    hints = hints_for(batch_for(request.user, batch_id), request.user)
    return JsonResponse(hints, json_dumps_params={"ensure_ascii": False})


@supervisors
def checks(request: SignedInRequest, slug: str) -> HttpResponse:
    """Takes `?check=` and `?batch=` (its number). `?send` offers the words as a new batch."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    batch = lexicon.batches.filter(number=number_in(request.GET, "batch") or 0).first()
    relations, scores = relations_and_scores(lexicon, batch, request.user)
    found = {check: clashing(check, pairs, scores) for check, pairs in relations.items()}
    wanted = request.GET.get("check")
    chosen = max(found, key=lambda check: (check.id == wanted, bool(found[check])))
    if "send" in request.GET:
        entry_ids = [word.id for pair in found[chosen] for word in pair]
        return offer_batch(request, lexicon, entry_ids, _("Checks: %s") % WORDING[chosen.id][0])
    page = page_of(request, found[chosen])
    context = {
        "lexicon": lexicon,
        "batch": batch,
        "checks": [(check, WORDING[check.id][0], len(pairs)) for check, pairs in found.items()],
        "chosen": chosen,
        "message": WORDING[chosen.id][1],
        "compared": len(relations[chosen]),
        "page": page,
        "rows": _rows(list(page), scores),
    }
    return render(request, "annotation/checks/checks.html", context)


def _rows(pairs: list[Related], scores: Scores) -> list[list[dict[str, Any]]]:
    shown = [word.id for pair in pairs for word in pair]
    in_batches = Item.objects.filter(entry__in=shown, is_open=True).select_related("batch")
    batch_of = {item.entry_id: item.batch for item in in_batches}
    return [
        [
            {
                "word": word,
                "pos": word.pos and PartOfSpeech(word.pos).label,
                "score": scores.get(word.id),
                "batch": batch_of.get(word.id),
            }
            for word in dict.fromkeys(pair)
        ]
        for pair in pairs
    ]
