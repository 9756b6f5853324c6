"""Links that work once and expire, so that no mail server and no default password are needed."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from lexicon_app.people.models import User
from tarazu_core.drafts import draft_of

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
_SIGNER_SALT = "first supervisor"


def remember_address(url: str) -> None:
    """Keep the server's address, for the links that commands print."""
    with draft_of(settings.CACHE_DIR / "address") as file:
        file.write(url.encode())


def address(request: HttpRequest | None = None) -> str:
    """The address for links that go to other people."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    remembered = settings.CACHE_DIR / "address"
    served = remembered.read_text() if remembered.exists() else "http://127.0.0.1:8000"
    typed = request.build_absolute_uri("/").rstrip("/") if request else served
    # A supervisor who sits at a shared server types an address that works for nobody else.
    return served if _is_loopback(typed) and not _is_loopback(served) else typed


def _is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK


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
