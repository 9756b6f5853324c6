"""Links that work once and expire, so that no mail server and no default password are needed."""

from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from lexicon_app.people.models import User

_SIGNER_SALT = "first supervisor"


def remember_address(url: str) -> None:
    """Keep the server's address, for the links that commands print."""
    settings.CACHE_DIR.mkdir(exist_ok=True)
    (settings.CACHE_DIR / "address").write_text(url)


def address(request: HttpRequest | None = None) -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if request:
        return request.build_absolute_uri("/").rstrip("/")
    remembered = settings.CACHE_DIR / "address"
    return remembered.read_text() if remembered.exists() else "http://127.0.0.1:8000"


class LinkTokens(PasswordResetTokenGenerator):
    """A token stops working when a newer link is made."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:  # Django's hook for this
        newest = user.password_links.first()
        return super()._make_hash_value(user, timestamp) + (f" {newest.pk}" if newest else "")


tokens = LinkTokens()


def password_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("set-password", args=[uid, tokens.make_token(user)])


def first_supervisor_link() -> str | None:
    if User.objects.supervisors().exists():
        return None
    return address() + reverse("welcome", args=[signing.dumps(0, salt=_SIGNER_SALT)])


def admits_first_supervisor(token: str) -> bool:
    try:
        signing.loads(token, salt=_SIGNER_SALT, max_age=settings.PASSWORD_RESET_TIMEOUT)
    except signing.BadSignature:
        return False
    return not User.objects.supervisors().exists()
