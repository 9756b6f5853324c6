from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.batches.access import batch_for, own_seat
from annotation.models import LONGEST_COMMENT, Flag
from annotation.tagging import submitting
from annotation.tagging.work import describe_work, last_tagged_under, own_items
from lexicon_app.guidelines.services import changes_since
from lexicon_app.models import Lexicon, PartOfSpeech
from lexicon_app.people.access import SignedInRequest, taggers
from lexicon_app.web.forms import number_in
from tarazu_core.scale import SCALE

DICTIONARY_KEYS = "UIOP"


@taggers
def tag(request: SignedInRequest, batch_id: int) -> HttpResponse:
    batch = batch_for(request.user, batch_id)
    seat = own_seat(batch, request.user)
    if not batch.takes_tags_from(request.user):
        return redirect(batch)
    lexicon = batch.lexicon
    context = desk_of(lexicon) | {
        "batch": batch,
        "role": seat.role,
        "last_round": batch.rounds.judged().last(),
        "last_reason": batch.events.exclude(reason="").select_related("by").last(),
        "changes": changes_since(lexicon, last_tagged_under(lexicon, request.user)),
        "flags": Flag.choices,
        "parts_of_speech": PartOfSpeech.choices,
        "longest_comment": LONGEST_COMMENT,
        "work": {
            "words": describe_work(batch, request.user, own_items(batch, request.user)),
            "partsOfSpeech": dict(PartOfSpeech.choices) | {"": ""},
        },
    }
    return render(request, "annotation/tagging/screen.html", context)


def desk_of(lexicon: Lexicon) -> dict[str, Any]:
    """What the screen shows with any word, in a batch or a practice."""
    return {
        "lexicon": lexicon,
        "scale": SCALE,
        "guidelines": lexicon.guidelines.filter(version=lexicon.guideline_version).first(),
        "dictionaries": [
            (name, address, DICTIONARY_KEYS[place : place + 1])
            for place, (name, address) in enumerate(lexicon.dictionaries)
        ],
    }


@taggers
@require_POST
def submit(request: SignedInRequest, batch_id: int) -> HttpResponse:
    batch = batch_for(request.user, batch_id)
    batch = submitting.submit(batch, by=request.user, round_number=number_in(request.POST, "round"))
    messages.success(request, _("Submitted. Thank you."))
    return redirect(batch)


@taggers
@require_POST
def take_back(request: SignedInRequest, batch_id: int) -> HttpResponse:
    batch = batch_for(request.user, batch_id)
    submitting.take_back(batch, by=request.user, round_number=number_in(request.POST, "round"))
    return redirect("tag", batch.pk)
