"""What describes the server itself: its health, the API's schema and the page for browsing it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation

from lexicon_app.models import User
from lexicon_app.people.access import public

_REFUSAL = {
    "description": "The reason is in `detail`, or under the name of each field at fault.",
    "content": {"application/json": {"schema": {"oneOf": [{"type": "object"}, {"type": "array"}]}}},
}


@public
def health(request: HttpRequest) -> HttpResponse:
    """200 once the server runs and its database answers."""
    User.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")


@public
def api_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(schema(), content_type="application/vnd.oai.openapi+json")


@public
def api_docs(request: HttpRequest) -> HttpResponse:
    return render(request, "tarazu/api_docs.html")


@cache
def schema() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator

    with translation.override("en"):
        return SchemaGenerator().get_schema(public=True)


def add_refusals(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Every route refuses in the same way, so the views need not each say so."""
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = _REFUSAL
    return result
