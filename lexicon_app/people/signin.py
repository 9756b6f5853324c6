"""Finding who sent a request, by session or API token, and the language to answer them in."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from lexicon_app.people.models import ApiToken, User
from lexicon_app.quick import quick_filter

BACKEND = settings.AUTHENTICATION_BACKENDS[-1]
CHOSEN_LANGUAGE = "language"  # in the session, from the switch on the pages before signing in


def _active_person(user_id: int) -> User | None:
    return next((user for user in quick_filter(User, id=user_id) if user.is_active), None)


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return _active_person(user_id)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        for token in quick_filter(ApiToken, digest=ApiToken.digest_of(key)):
            if user := _active_person(token.user_id):
                return user, None
        raise AuthenticationFailed(_("This token is unknown or has been revoked."))


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, BACKEND)


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that failed sign-ins count against. Names ignore case, so the count must too."""
    typed = str((credentials or request.POST).get("username", ""))
    return User.normalize_username(typed).strip().lower()


class LanguageMiddleware(MiddlewareMixin):
    """Answers in the person's language. A cookie remembers it for the sign-in page."""

    def process_request(self, request: HttpRequest) -> None:
        user, asked = request.user, request.GET.get("language")
        if isinstance(user, User):
            if chosen := request.session.pop(CHOSEN_LANGUAGE, None):
                user.language = chosen
                user.save(update_fields=["language"])
            language = user.language
        else:
            if asked in dict(settings.LANGUAGES):
                request.session[CHOSEN_LANGUAGE] = asked
            remembered = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
            language = request.session.get(CHOSEN_LANGUAGE, remembered)
        is_known = language in dict(settings.LANGUAGES) and not request.path.startswith("/admin/")
        translation.activate(language if is_known else "en")

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        remembered = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "en")
        if isinstance(request.user, User) and request.user.language != remembered:
            name, a_year = settings.LANGUAGE_COOKIE_NAME, settings.CSRF_COOKIE_AGE
            response.set_cookie(name, request.user.language, a_year, samesite="Lax")
        return response
