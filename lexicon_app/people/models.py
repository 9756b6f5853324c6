import hashlib
import uuid
from datetime import timedelta
from typing import ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    """Each role may also do the work of those before it."""

    LINGUIST = "linguist", _("Linguist")
    EXPERT = "expert", _("Expert")
    SUPERVISOR = "supervisor", _("Supervisor")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)  # phones capitalise the first letter

    def active(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True).order_by(Lower("username"))

    def experts(self) -> models.QuerySet["User"]:
        return self.active().exclude(role=Role.LINGUIST)

    def supervisors(self) -> models.QuerySet["User"]:
        return self.active().filter(role=Role.SUPERVISOR)


class User(AbstractBaseUser):
    username = models.CharField(
        _("User name"), max_length=60, unique=True, validators=[UnicodeUsernameValidator()]
    )
    full_name = models.CharField(_("Full name"), max_length=120, blank=True)
    role = models.CharField(_("Role"), max_length=10, choices=Role, default=Role.LINGUIST)
    is_active = models.BooleanField(default=True)
    language = models.CharField(
        _("Language of the pages"), max_length=5, choices=settings.LANGUAGES, default="en"
    )
    # Names this person's unsent answers in a browser, which other installations may share.
    public_id = models.UUIDField(default=uuid.uuid4, editable=False)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_person_per_name",
                violation_error_message=_("Somebody already has that user name."),
            )
        ]

    def __str__(self) -> str:
        return self.full_name or self.username

    @property
    def is_supervisor(self) -> bool:
        return self.is_active and self.role == Role.SUPERVISOR

    @property
    def can_be_expert(self) -> bool:
        return self.is_active and self.role != Role.LINGUIST

    def recent_reset(self) -> "PasswordLink | None":
        """The link that this person is told of on their first page."""
        lately = timezone.now() - timedelta(days=14)
        return self.password_links.filter(is_invitation=False, made_at__gt=lately).first()

    # The rest is what Django's admin asks. Supervisors may look, and nobody may change.
    is_staff = is_supervisor

    def has_perm(self, permission: str, obj: object = None) -> bool:
        return self.is_supervisor and ".view_" in permission and permission != "auth.view_group"

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_supervisor


class PasswordLink(models.Model):
    """The record of a link that sets a password. Only a person's newest link works."""

    user = models.ForeignKey(User, models.CASCADE, related_name="password_links")
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")  # None: a command
    is_invitation = models.BooleanField(default=False)  # it was made with the account
    made_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"link for {self.user}"


class ApiToken(models.Model):
    """Only a digest is kept, so a copy of the database signs nobody in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    start = models.CharField(max_length=6)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.start}…"

    @staticmethod
    def digest_of(token: str) -> str:
        return hashlib.sha256(token.encode()).hexdigest()
