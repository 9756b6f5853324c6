"""Submitting a side of a round, and the verdict once both sides are in."""

from fractions import Fraction

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.batches.access import own_side
from annotation.gate.accepting import accept
from annotation.gate.report import score_pairs, write_report
from annotation.gate.rounds import send_back
from annotation.models import Batch, BatchEvent, Item, Round, Side
from lexicon_app.models import Origin, User
from tarazu_core.errors import Conflict
from tarazu_core.statistics.agreement import kappa
from tarazu_core.statistics.odds import matches_needed

MOST_FAILED_ROUNDS = 3
Kind = BatchEvent.Kind


def _in_open_round(batch: Batch, by: User, round_number: int | None) -> tuple[Batch, Side]:
    batch = Batch.objects.locked(batch.pk)
    side = own_side(batch, by)
    if not batch.is_at_work or round_number not in (None, batch.round):
        raise Conflict(_("That round is over."))
    return batch, side


@transaction.atomic
def submit(batch: Batch, *, by: User, round_number: int | None = None) -> Batch:
    """Close this person's side of the open round, and judge it if both sides are in."""
    batch, side = _in_open_round(batch, by, round_number)
    answered = (
        {"expert_tag__round": batch.round}
        if side is Side.EXPERT
        else {"linguist_tag__isnull": False}
    )
    if waiting := batch.work_of(side).exclude(**answered).count():
        raise Conflict(
            ngettext(
                "%d word still needs a score or a flag.",
                "%d words still need a score or a flag.",
                waiting,
            )
            % waiting
        )
    setattr(batch, f"{side}_submitted", True)
    if batch.expert_id is None:
        accept(batch, Origin.SINGLE)
        batch.record(Kind.SINGLE, by)
    elif batch.linguist_submitted and batch.expert_submitted:
        _judge(batch)
    else:
        batch.save()
    return batch


@transaction.atomic
def take_back(batch: Batch, *, by: User, round_number: int | None = None) -> None:
    """Undo `submit`, while the other side is still at work."""
    batch, side = _in_open_round(batch, by, round_number)
    setattr(batch, f"{side}_submitted", False)
    batch.save()


def _judge(batch: Batch) -> None:
    current = batch.rounds.get(number=batch.round)
    sample = list(
        batch.work_of(Side.EXPERT).select_related(
            "entry", "suggestion", "linguist_tag", "expert_tag"
        )
    )
    current.report = write_report(batch, sample)
    current.matches = sum(word["match"] for word in current.report["words"])
    current.passed = current.matches >= matches_needed(current.sample_size, current.threshold)
    for item in sample:
        item.judged = True
    batch.work_of(Side.EXPERT).update(judged=True)
    disputed = [item.pk for item in sample if item.needs_ruling()]
    Item.objects.filter(pk__in=disputed).update(awaits_ruling=True)

    verdict = _verdict(batch, current)
    if verdict is Kind.PASSED:
        accept(batch)
    elif verdict is Kind.FAILED:
        send_back(batch)
    else:
        batch.state = Batch.State.HELD
    batch.record(verdict)
    current.outcome, current.judged_at = batch.state, timezone.now()
    current.linguist_id, current.expert_id = batch.linguist_id, batch.expert_id
    current.save()


def _verdict(batch: Batch, current: Round) -> Kind:
    if current.passed:
        beyond_chance = kappa(score_pairs(current.report["words"]))
        too_low = beyond_chance is not None and beyond_chance < Fraction(current.least_kappa)
        return Kind.HELD_KAPPA if too_low else Kind.PASSED
    if batch.linguist_id is None:
        return Kind.HELD_AUDIT
    if batch.rounds.filter(passed=False).count() + 1 >= MOST_FAILED_ROUNDS:
        return Kind.HELD_ROUNDS
    if batch.would_draw_again:
        return Kind.HELD_WORDS
    return Kind.FAILED
