"""The paper's protocol: a linguist tags every word, and an expert tags a blind sample."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random, SystemRandom

from django.utils import timezone

from annotation.models import Batch, BatchEvent, Item, Round, SeatRole
from annotation.protocols.base import accept
from annotation.protocols.gate_report import score_pairs, write_report
from tarazu_core.statistics.agreement import kappa
from tarazu_core.statistics.odds import matches_needed

MOST_FAILED_ROUNDS = 3
Kind = BatchEvent.Kind


def _judge(batch: Batch) -> None:
    current = batch.rounds.get(number=batch.round)
    sample = list(
        batch.work_of(SeatRole.EXPERT).select_related(
            "entry", "suggestion", "linguist_tag", "expert_tag"
        )
    )
    current.report = write_report(batch, sample)
    current.matches = sum(word["match"] for word in current.report["words"])
    current.passed = current.matches >= matches_needed(current.sample_size, current.threshold)
    for item in sample:
        item.judged = True
    batch.work_of(SeatRole.EXPERT).update(judged=True)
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


def open_round(batch: Batch) -> None:
    batch.round += 1
    batch.linguist_submitted = batch.linguist_id is None
    batch.expert_submitted = batch.expert_id is None
    if batch.expert_id is None:
        return
    members = batch.items.values_list("entry_id", "entry__pos")
    sample = draw(members.filter(sampled_in=None), batch.sample_size, SystemRandom())
    if lacking := batch.sample_size - len(sample):
        # Only a supervisor can send back a batch that has run out of fresh words.
        sample += draw(members.exclude(sampled_in=None), lacking, SystemRandom())
    batch.items.filter(entry__in=sample).update(sampled_in=batch.round, judged=False)
    batch.rounds.create(
        number=batch.round,
        sample=sorted(sample),
        sample_size=len(sample),
        threshold=batch.lexicon.threshold,
        least_kappa=batch.lexicon.least_kappa,
    )


def send_back(batch: Batch) -> None:
    batch.state = Batch.State.RETURNED
    open_round(batch)


def sample_size(batch_size: int, share: int) -> int:
    """ceil(share% of the batch), in whole numbers."""
    return -(-batch_size * share // 100)


def draw(members: Iterable[tuple[int, str]], size: int, random: Random) -> list[int]:
    """`size` ids from (id, part of speech) pairs, in proportion by part of speech.

    Even steps from a random start, through a list shuffled within each part of speech, give each
    part its share to within one word and every word the same chance.
    """
    pool = list(members)
    random.shuffle(pool)
    pool.sort(key=lambda member: member[1])
    size = min(size, len(pool))
    start = random.randrange(len(pool)) if pool else 0
    return [pool[(start + step * len(pool)) // size][0] for step in range(size)]
