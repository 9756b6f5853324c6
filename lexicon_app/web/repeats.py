"""A form that is sent twice is acted on once, and both requests get the same response.

`{% csrf_token %}` writes a different token into each page that is loaded. The same token with the
same fields and files is therefore a repeat, and no form or view has to do anything about it.
"""

import hashlib
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import ResponseHeaders
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from lexicon_app.web.forms import PAGE_FIELD, TOKEN_FIELD, Handler, typed_fields
from lexicon_app.web.models import SentForm
from lexicon_app.web.refusals import API_PREFIX, bare_error

KEPT_FOR = timedelta(minutes=10)
LONGEST_WAIT_SECONDS = 60


def once_only(get_response: Handler) -> Handler:
    """Middleware. It stands before sessions and messages, so that it sees their cookies."""

    def respond(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or request.path.startswith(API_PREFIX):
            return get_response(request)
        token = request.POST.get(PAGE_FIELD) or request.POST.get(TOKEN_FIELD, "")
        if len(token) != CSRF_TOKEN_LENGTH:  # the cookie's own value, which names no page
            return get_response(request)
        page = _digest(token, "HX-Request" in request.headers)
        digest = _digest_of_request(request, page)
        # Sending form A, then B, then A again from one page acts on A twice.
        superseded = Q(page=page, status__isnull=False) & ~Q(digest=digest)
        SentForm.objects.filter(superseded | Q(sent_at__lt=timezone.now() - KEPT_FOR)).delete()
        give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
        while time.monotonic() < give_up_at:
            sent, is_first = SentForm.objects.get_or_create(digest=digest, defaults={"page": page})
            if is_first:
                return _remember(digest, get_response(request))
            if sent.status:
                return _replay(sent)
            time.sleep(0.05)
        message = _("This was already sent. Check whether it was done before you send it again.")
        return bare_error(request, 409, message)

    return respond


def _digest(*parts: object) -> str:
    """Keyed, since a form may hold a password."""
    return salted_hmac("sent form", repr(parts), algorithm="sha256").hexdigest()


def _digest_of_request(request: HttpRequest, page: str) -> str:
    files = []
    for _field, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            files.append((upload.name, content.digest()))
            upload.seek(0)
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    return _digest(page, session, request.get_full_path(), typed_fields(request), files)


def _remember(digest: str, response: HttpResponse) -> HttpResponse:
    sent = SentForm.objects.filter(digest=digest)
    with suppress(Error), transaction.atomic():  # the work is done, so its response must go out
        if response.streaming or response.status_code >= 400:  # a download or a failure
            sent.delete()
        else:
            sent.update(
                status=response.status_code,
                headers=dict(response.headers),
                cookies=[cookie.OutputString() for cookie in response.cookies.values()],
                content=response.content,
            )
    return response


def _replay(sent: SentForm) -> HttpResponse:
    url = sent.headers.get("Location")
    response = HttpResponseRedirect(url) if url else HttpResponse(bytes(sent.content))
    response.status_code, response.headers = sent.status or 200, ResponseHeaders(sent.headers)
    for cookie in sent.cookies:
        response.cookies.load(cookie)
    return response
