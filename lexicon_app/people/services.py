import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from lexicon_app.people.access import require_supervisor
from lexicon_app.people.models import ApiToken, Role, User
from lexicon_app.validation import save_valid
from tarazu_core.errors import Conflict, TarazuError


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


def issue_token(user: User) -> str:
    token = secrets.token_hex(24)
    ApiToken.objects.create(user=user, digest=ApiToken.digest_of(token), start=token[:6])
    return token
