"""Who may reach a route. Every view states one rule, and a test holds it to that."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from lexicon_app.people.models import User
from lexicon_app.people.resuming import ask_to_sign_in, is_anothers_form
from lexicon_app.web.forms import PERSON_FIELD
from tarazu_core.errors import NotAllowed

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    user: User
    htmx: Any


class SignedInCall(Request):
    user: User


class Rule(Enum):
    PUBLIC = "anyone"
    SIGNED_IN = "anyone who is signed in"
    BATCH_PEOPLE = "supervisors and the batch's own taggers"  # found with annotation's batch_for
    TAGGERS = "the batch's own taggers"
    SUPERVISORS = "supervisors"


def require_supervisor(by: User | None) -> None:
    """`None` is a command on the server, which is trusted."""
    if by is not None and not by.is_supervisor:
        raise NotAllowed(_("Only a supervisor can do that."))


class StatedRule(BasePermission):
    """Applies an API view's `rule`. A view that states none lets nobody in."""

    def has_permission(self, request: Request, view: Any) -> bool:
        rule = getattr(view, "rule", None)
        if rule is None or not isinstance(request.user, User):
            return rule is Rule.PUBLIC
        return rule is not Rule.SUPERVISORS or request.user.is_supervisor


def _stating(rule: Rule) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: SignedInRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if rule is not Rule.PUBLIC:
                if not request.user.is_authenticated:
                    return ask_to_sign_in(request)
                if is_anothers_form(request.POST.get(PERSON_FIELD), request.user):
                    raise NotAllowed(_("Somebody else opened that page, so nothing was done."))
            if rule is Rule.SUPERVISORS:
                require_supervisor(request.user)
                translation.activate("en")  # these pages have no translation
            response = view(request, *args, **kwargs)
            add_never_cache_headers(response)  # the other tagger may use this computer next
            return response

        guarded.rule = rule  # type: ignore[attr-defined]
        return guarded

    return decorate


public = _stating(Rule.PUBLIC)
signed_in = _stating(Rule.SIGNED_IN)
batch_people = _stating(Rule.BATCH_PEOPLE)
taggers = _stating(Rule.TAGGERS)
supervisors = _stating(Rule.SUPERVISORS)
