"""Where an entry stands."""

from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils.translation import gettext_lazy as _

from annotation.blindness import among_checks
from annotation.models import Item
from annotation.rulings.services import awaiting_after_acceptance
from lexicon_app.models import User


class State(models.TextChoices):
    ACCEPTED = "accepted", _("Accepted")
    TAGGING = "tagging", _("In a batch")
    FLAGGED = "flagged", _("Flagged")
    UNTAGGED = "untagged", _("No score yet")
    NO_SCORE = "no-score", _("No score")  # by a ruling
    RETIRED = "retired", _("Retired")


def _tests() -> dict[str, Q]:
    """An entry is in the first state whose test it passes, or else it has no score yet."""
    return {
        State.RETIRED: Q(retired=True),
        State.ACCEPTED: ~Q(origin=""),  # it has a score; the index of the census has the origin
        State.TAGGING: Q(pk__in=Item.objects.filter(is_open=True).values("entry")),
        State.FLAGGED: Q(pk__in=awaiting_after_acceptance().values("entry")),
        State.NO_SCORE: Q(checked=True),
    }


def in_state(state: str) -> Q:
    earlier = Q()
    for each, test in _tests().items():
        if each == state:
            return earlier & test
        earlier &= Q(origin="") if each == State.ACCEPTED else ~test
    return earlier


def _dealt(viewer: User | None) -> Q:
    return Q(pk__in=among_checks(viewer), retired=False)


def seen_in_state(state: str, viewer: User) -> Q:
    """As `in_state`, but the viewer's hidden checks are in a batch, like the words around them."""
    dealt = _dealt(viewer)
    return in_state(state) | dealt if state == State.TAGGING else in_state(state) & ~dealt


def state_of_entry(viewer: User | None) -> Case:
    tests = [(State.TAGGING, _dealt(viewer)), *_tests().items()]
    cases = (When(test, then=Value(str(state))) for state, test in tests)
    return Case(*cases, default=Value(State.UNTAGGED.value))
