from django.utils.translation import gettext as _
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from lexicon_app.people.models import ApiToken, User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=ApiToken.digest_of(key), is_active=True), None
        except User.DoesNotExist:
            raise AuthenticationFailed(_("This token is unknown or has been revoked.")) from None
