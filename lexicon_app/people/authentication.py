"""Finding who sent a request, by their session or their API token."""

from django.contrib.auth.backends import ModelBackend
from django.utils.translation import gettext as _
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from lexicon_app.people.models import ApiToken, User
from lexicon_app.quick import quick_filter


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
