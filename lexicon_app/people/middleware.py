from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponse]


def own_language(get_response: Handler) -> Handler:
    """Answer in the language that this person chose."""

    def respond(request: HttpRequest) -> HttpResponse:
        translation.activate(getattr(request.user, "language", settings.LANGUAGE_CODE))
        return get_response(request)

    return respond
