"""Changes to people and their accounts."""

import secrets
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Protocol, cast

from django.conf import settings
from django.db import transaction
from django.forms import Form
from django.utils import timezone
from django.utils.translation import gettext as _

from lexicon_app.people import links
from lexicon_app.people.access import require_supervisor
from lexicon_app.people.models import ApiToken, Role, User
from lexicon_app.validation import save_valid
from tarazu_core.errors import Conflict, NotAllowed, TarazuError


class OpenWork(Protocol):
    """What accounts need to know of batches. The setting `OPEN_WORK` names the module."""

    SuccessorsForm: Callable[[Any, User], Form]

    def is_expert(self, person: User) -> bool: ...

    def are_blind_to_each_other(self, person: User, other: User) -> bool: ...

    def hand_over_all(
        self, person: User, successors: Mapping[str, User | None], *, by: User
    ) -> int:
        """Returns how many batches found no successor."""


def open_work() -> OpenWork:
    return cast(OpenWork, import_module(settings.OPEN_WORK))


@transaction.atomic
def add_person(username: str, role: str, *, by: User | None, full_name: str = "") -> User:
    require_supervisor(by)
    person = User(username=username.strip(), role=role, full_name=full_name)
    person.set_unusable_password()
    return save_valid(person)


@transaction.atomic
def add_first_supervisor(person: User) -> User:
    if User.objects.supervisors().exists():
        raise Conflict(_("The first supervisor has already been created."))
    person.role = Role.SUPERVISOR
    return save_valid(person)


def person_named(username: str) -> User:
    try:
        return User.objects.get_by_natural_key(username)
    except User.DoesNotExist:
        raise TarazuError(_("Nobody has the user name “%s”.") % username) from None


def _lock(person: User, by: User) -> User:
    """Supervisors take turns, and none changes themselves, so one always remains."""
    if by not in User.objects.supervisors().order_by("id").select_for_update(no_key=True):
        raise NotAllowed(_("Only a supervisor can do that."))
    if person == by:
        raise Conflict(_("Another supervisor must do that for you."))
    return User.objects.get(pk=person.pk)


@transaction.atomic
def rename_person(person: User, *, username: str, full_name: str, by: User) -> None:
    require_supervisor(by)
    person = User.objects.select_for_update(no_key=True).get(pk=person.pk)
    person.username, person.full_name = username, full_name
    save_valid(person)


@transaction.atomic
def change_role(person: User, role: str, *, by: User) -> None:
    person = _lock(person, by)
    if role == Role.LINGUIST and open_work().is_expert(person):
        raise Conflict(_("%s is the expert of an open batch. Reassign that first.") % person)
    person.role = Role(role)
    person.save(update_fields=["role"])


@transaction.atomic
def remove_person(person: User, successors: Mapping[str, User | None], *, by: User) -> int:
    """Deactivate them and hand their open batches on. Their tags stay under their name.

    Returns how many batches are still theirs: those with no successor, or one who has been on the
    other side. The supervisor's home page lists them until they are reassigned.
    """
    person = _lock(person, by)
    left = open_work().hand_over_all(person, successors, by=by)
    person.is_active = False
    person.set_unusable_password()  # which ends their sign-ins and their links
    person.save(update_fields=["is_active", "password"])
    person.tokens.all().delete()
    return left


@transaction.atomic
def restore_person(person: User, *, by: User) -> None:
    person = _lock(person, by)
    person.is_active = True
    person.save(update_fields=["is_active"])


@transaction.atomic
def make_password_link(person: User, *, by: User | None, is_invitation: bool = False) -> str:
    """Record a new link, which ends the earlier ones, and return its path."""
    person = _lock(person, by) if by else person
    if not person.is_active:
        raise Conflict(_("%s has been removed.") % person)
    if by and open_work().are_blind_to_each_other(person, by):
        text = _(
            "You and %(person)s tag the same open batch, and a link would let you sign in as them. "
            "Ask another supervisor, or have “tarazu password_link %(name)s” run on the server."
        )
        raise Conflict(text % {"person": person, "name": person.username})
    person.password_links.create(by=by, is_invitation=is_invitation)
    return links.password_path(person)


def check_link(person: User) -> None:
    """Refuse a link whose maker has come to share an open batch with its owner.

    The first link into an unused account works, since labs make batches before everyone signs in.
    """
    link = person.password_links.first()
    is_in_use = person.has_usable_password() or person.last_login or person.tokens.exists()
    if is_in_use and link and link.by and open_work().are_blind_to_each_other(person, link.by):
        text = _(
            "%s made this link and now tags the same open batch as you, so it cannot be used. "
            "Ask for a link from another supervisor, or one made on the server."
        )
        raise Conflict(text % link.by)


@transaction.atomic
def reset_password(person: User, password: str) -> None:
    """Set it through a link. Whoever had the old password may have made tokens, so those end."""
    check_link(person)
    link = person.password_links.first()
    if person.has_usable_password() or (link and not link.is_invitation):
        person.tokens.all().delete()
    if link:
        link.used_at = timezone.now()
        link.save(update_fields=["used_at"])
    person.set_password(password)
    person.save(update_fields=["password"])


def issue_token(user: User) -> str:
    token = secrets.token_hex(24)
    ApiToken.objects.create(user=user, digest=ApiToken.digest_of(token), start=token[:6])
    return token
