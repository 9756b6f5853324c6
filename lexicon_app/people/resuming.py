"""A form that is sent after its sign-in has ended waits in the session for the next sign-in."""

import json
import secrets

from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.models import Session
from django.db.models import Sum
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from lexicon_app.people.models import User
from lexicon_app.web.forms import PERSON_FIELD, page_before, typed_fields
from lexicon_app.web.refusals import error_page

LARGEST_FORM = 500_000  # characters
FORMS_A_SESSION = 10
ALL_SESSIONS = 50_000_000  # characters; past this, no form is held for somebody who is signed out


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(status=401)  # page.js says so, and the page keeps what was typed
    is_form = request.method == "POST"
    return redirect_to_login(_hold(request) if is_form else request.get_full_path())


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django calls this for a wrong CSRF token. Only a form from one of our pages is held."""
    if reason == REASON_BAD_ORIGIN % request.headers.get("Origin"):  # sending again cannot help
        message = _(
            "The form came from an address that is not this server's. If Tarazu runs behind a "
            "proxy, set TARAZU_PUBLIC_URL to the address that people type."
        )
        return error_page(request, 403, _("That cannot be done"), message)
    if not page_before(request):
        message = _(
            "This form was opened before the last sign-in. Go back, reload it and try again."
        )
        return error_page(request, 403, _("The form has expired"), message)
    if request.user.is_authenticated and "HX-Request" not in request.headers:
        return redirect(_hold(request))
    if request.path in (reverse("sign-in"), reverse("sign-out")):
        return redirect(page_before(request))
    return ask_to_sign_in(request)


def is_anothers_form(person: str | None, user: User) -> bool:
    """`person` is who had the form's page open. page.js sends it."""
    return bool(person) and person != str(user.public_id)


def _hold(request: HttpRequest) -> str:
    """Returns the address at which to go on."""
    page, fields = page_before(request) or "/", typed_fields(request)
    if any("password" in name for name in fields) or len(json.dumps(fields)) > LARGEST_FORM:
        return page
    if not request.user.is_authenticated and _size_of_sessions() > ALL_SESSIONS:
        return page
    held = [name for name in request.session.keys() if name.startswith("held ")]  # noqa: SIM118
    for oldest in held[: 1 - FORMS_A_SESSION]:
        del request.session[oldest]
    key = secrets.token_hex(8)
    request.session[f"held {key}"] = {
        "page": page,
        "action": request.get_full_path(),
        "person": request.POST.get(PERSON_FIELD),
        "fields": fields,
        "files": {name: [file.name for file in files] for name, files in request.FILES.lists()},
    }
    return reverse("resume", args=[key])


def _size_of_sessions() -> int:
    return int(Session.objects.aggregate(size=Sum(Length("session_data"), default=0))["size"])


def resume(request: HttpRequest, key: str, user: User) -> HttpResponse:
    """Sends a held form again. After that, this address leads to the form's own page."""
    held = request.session.get(f"held {key}", {"page": "/"})
    if is_anothers_form(held.get("person"), user):
        del request.session[f"held {key}"]
        return redirect("home")
    if "action" not in held:
        return redirect(held["page"])
    request.session[f"held {key}"] = {"page": held["page"]}
    context = held | {"fields": held["fields"].items(), "files": held["files"].items()}
    return render(request, "lexicon_app/people/resume.html", context)
