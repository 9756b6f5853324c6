"""Where an entry stands. A live entry is in exactly one of the first four states."""

from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils.translation import gettext_lazy as _

from annotation.batches.making import in_open_batch
from annotation.blindness import among_checks
from annotation.rulings.services import awaiting_after_acceptance
from lexicon_app.models import User


class State(models.TextChoices):
    ACCEPTED = "accepted", _("Accepted")
    TAGGING = "tagging", _("In a batch")
    FLAGGED = "flagged", _("Flagged")
    UNTAGGED = "untagged", _("No score yet")
    RETIRED = "retired", _("Retired")


def _flagged() -> Q:
    return Q(pk__in=awaiting_after_acceptance().values("entry"))


def in_state(state: str) -> Q:
    unscored, busy = Q(retired=False, score=None), Q(in_open_batch())
    conditions: dict[str, Q] = {
        State.ACCEPTED: Q(retired=False, score__isnull=False),
        State.TAGGING: unscored & busy,
        State.FLAGGED: unscored & _flagged() & ~busy,
        State.UNTAGGED: unscored & ~busy & ~_flagged(),
        State.RETIRED: Q(retired=True),
    }
    return conditions[state]


def seen_in_state(state: str, viewer: User) -> Q:
    """As `in_state`, but the viewer's hidden checks are in a batch, like the words around them."""
    dealt = Q(pk__in=among_checks(viewer), retired=False)
    return in_state(state) | dealt if state == State.TAGGING else in_state(state) & ~dealt


def state_of_entry(viewer: User) -> Case:
    return Case(*(When(seen_in_state(state, viewer), then=Value(state)) for state in State.values))
