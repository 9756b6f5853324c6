from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from lexicon_app.people.models import User

BACKEND = settings.AUTHENTICATION_BACKENDS[-1]


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, BACKEND)


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that failed sign-ins count against. Names ignore case, so the count must too."""
    typed = str((credentials or request.POST).get("username", ""))
    return User.normalize_username(typed).strip().lower()
