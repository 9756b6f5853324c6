"""Turns refusals and failures into pages that say what happened and what to do."""

import errno
import logging
import sys
from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from lexicon_app.web.forms import page_before
from tarazu_core.errors import Conflict, NotAllowed, TarazuError

API_PREFIX = "/api/"
LARGEST_ID = 2**63 - 1
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OUTAGE = (OperationalError, InterfaceError)
logger = logging.getLogger(__name__)


def status_of(refusal: TarazuError) -> int:
    return 403 if isinstance(refusal, NotAllowed) else 409 if isinstance(refusal, Conflict) else 400


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if request.path.startswith(API_PREFIX):
        return JsonResponse({"detail": message}, status=status)
    context = {"title": title, "message": message, "jobs_here": []}  # an error page lists no jobs
    return render(request, "error.html", context, status=status)


class RefusalMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        """Stops what a database could not even look for, so that no view has to."""
        if any(isinstance(value, int) and value > LARGEST_ID for value in kwargs.values()):
            return not_found(request)
        if any("\0" in text for text in _texts_in(request)):
            message = _("The request holds a null character, which no text may contain.")
            return error_page(request, 400, _("That cannot be done"), message)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, _OUTAGE) or getattr(error, "errno", None) in _DISK_FULL:
            return database_down(request, error)
        if isinstance(error, OverflowError) and "SQLite" in str(error):
            # Django lets an id of any size through when it is one of several, as in a form's list.
            error = TarazuError(_("A number in the request is too large."))
        if not isinstance(error, TarazuError):
            return None
        came_from = page_before(request)
        if request.method == "POST" and came_from and not isinstance(error, NotAllowed):
            messages.error(request, str(error))
            return (
                HttpResponseClientRefresh()
                if "HX-Request" in request.headers
                else redirect(came_from)
            )
        return error_page(request, status_of(error), _("That cannot be done"), str(error))


def _texts_in(request: HttpRequest) -> Iterator[str]:
    yield request.path
    is_form = not request.path.startswith(API_PREFIX)  # serializers check the API's bodies
    for fields in (request.GET, request.POST) if is_form else (request.GET,):
        for name, values in fields.lists():
            yield from (name, *values)


def bare_error(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """Made without the database, which may be what failed."""
    if request.path.startswith(API_PREFIX):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(render_to_string("500.html", {"message": message}), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), _OUTAGE):  # in a middleware, before any view
        return database_down(request, error)
    message = _("The fault is Tarazu's. Saved work is safe, and the server's log has the details.")
    return bare_error(request, 500, message)


def database_down(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The database failed: %s", error)
    message = _(
        "Tarazu cannot use its database just now, so this was not saved. The disk may be full, "
        "or the database may be restarting. Earlier work is safe. Try again in a moment."
    )
    return bare_error(request, 503, message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _(
        "The request was malformed, too large, or for an address that is not this server's."
    )
    return bare_error(request, 400, message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("That cannot be done"), _("Only a supervisor can do that."))


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    message = _("There is nothing at this address, or it belongs to somebody else's work.")
    return error_page(request, 404, _("Page not found"), message)
