from django.http import HttpResponse, JsonResponse

from annotation.batches.access import batch_for
from annotation.checks.findings import hints_for
from lexicon_app.people.access import SignedInRequest, taggers


@taggers
def batch_hints(request: SignedInRequest, batch_id: int) -> HttpResponse:
    hints = hints_for(batch_for(request.user, batch_id), request.user)
    return JsonResponse(hints, json_dumps_params={"ensure_ascii": False})
