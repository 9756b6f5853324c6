"""Where an entry stands. A live entry is in exactly one of the first four states."""

from django.db import models
from django.db.models import Case, Q, Value, When
from django.utils.translation import gettext_lazy as _

from annotation.batches.making import in_open_batch
from annotation.rulings.services import awaiting_after_acceptance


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


def state_of_entry() -> Case:
    return Case(*(When(in_state(state), then=Value(state)) for state in State.values))
