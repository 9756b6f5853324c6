"""The paper's protocol: a linguist tags every word, and an expert tags a blind sample."""

from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotation.gold.checks import hold_for_checks, judge_checks
from annotation.models import (
    GATE_ROLES,
    Batch,
    BatchEvent,
    Credit,
    Item,
    Round,
    Seat,
    SeatRole,
    Tag,
    with_tags,
)
from annotation.protocols.base import Protocol
from annotation.protocols.gate_report import (
    credits_of,
    expert_tags,
    linguist_scores,
    score_pairs,
    write_report,
)
from annotation.scores import OfferedScore
from lexicon_app.models import Origin, User
from tarazu_core.statistics.gate import has_too_many_zeros, is_near_chance
from tarazu_core.statistics.odds import matches_needed

MOST_FAILED_ROUNDS = 3
Kind = BatchEvent.Kind


class Gate(Protocol):
    """With no expert the batch is single-annotated. With no linguist it audits imported scores."""

    roles = GATE_ROLES
    shows_related_scores = True
    can_end_early = False

    def deal_words(self, batch: Batch) -> None:
        if not batch.seat_as(SeatRole.EXPERT):
            return
        members = batch.items.values_list("entry_id", "entry__pos")
        sample = draw(members.filter(sampled_in=None), batch.sample_size, SystemRandom())
        # Only a supervisor can send back a batch that has run out of fresh words.
        lacking = batch.sample_size - len(sample)
        batch.draws_again = lacking > 0
        if lacking:
            sample += draw(members.exclude(sampled_in=None), lacking, SystemRandom())
        batch.items.filter(entry__in=sample).update(sampled_in=batch.round, judged=False)
        batch.rounds.create(
            number=batch.round,
            sample=sorted(sample),
            sample_size=len(sample),
            threshold=batch.lexicon.threshold,
            least_kappa=batch.lexicon.least_kappa,
            match_rule=batch.lexicon.match_rule,
        )

    def words_of(self, seat: Seat) -> QuerySet[Item]:
        if seat.role == SeatRole.EXPERT:
            return _sample(seat.batch)
        return seat.batch.dealt_items.select_related("suggestion", "ruling")

    def last_dealt(self, item: Item, seat: Seat) -> int | None:
        return item.sampled_in if seat.role == SeatRole.EXPERT else seat.batch.round

    def pass_on(self, old: Seat, new: Seat) -> None:
        """The newcomer goes on from the tags that are there."""
        Tag.given.filter(current_in=old).update(current_in=new)
        new.submitted = old.submitted
        new.save()

    def shown_with(self, items: Sequence[Item], seat: Seat) -> list[dict[str, Any]]:
        if seat.role == SeatRole.EXPERT:
            return [{} for _ in items]
        judged, unjudged = expert_tags(seat.batch), {"expert": None, "disagreement": None}
        return [_for_the_linguist(item) | judged.get(item.entry_id, unjudged) for item in items]

    def end_round(self, batch: Batch, by: User) -> None:
        failed_checks = judge_checks(batch)
        if not batch.seat_as(SeatRole.EXPERT):
            if failed_checks:
                hold_for_checks(batch, failed_checks)
            else:
                self.accept(batch, Origin.SINGLE)
                batch.record(Kind.SINGLE, by)
            return
        current = self._compare_sample(batch)
        verdict = Kind.HELD_CHECKS if failed_checks else _verdict(batch, current)
        current.report |= {"verdict": verdict.value, "failed_checks": failed_checks}
        if verdict is Kind.PASSED:
            self.accept(batch)
        elif verdict is Kind.FAILED:
            self.send_back(batch)
        else:
            batch.state = Batch.State.HELD
        batch.record(verdict, detail=failed_checks)
        current.outcome, current.judged_at = batch.state, timezone.now()
        current.save()

    def needs_ruling(self, item: Item) -> bool:
        """The expert's tag counts only once judged: a ruling on it would show the sample."""
        tags = (tag for tag in item.tags if item.judged or tag.role != SeatRole.EXPERT)
        scores = {tag.score for tag in tags}  # a flag has none
        return item.ruling_id is None and (None in scores or len(scores) > 1)

    def scores_of(self, batch: Batch, origin: Origin | None) -> list[OfferedScore]:
        scores = (self._score_of(item, origin) for item in with_tags(batch.items.all()))
        return [scored for scored in scores if scored]

    def _score_of(self, item: Item, origin: Origin | None) -> OfferedScore | None:
        if any(tag.flag for tag in item.tags):
            return OfferedScore(item.entry_id, None, "")
        if tag := item.expert_tag or item.linguist_tag:
            return OfferedScore.by_tag(tag, origin or Origin(tag.role))
        return None  # an audited word outside the sample keeps its imported score

    def _compare_sample(self, batch: Batch) -> Round:
        current = batch.rounds.get(number=batch.round)
        _sample(batch).update(judged=True)
        sample = with_tags(_sample(batch).select_related("entry", "suggestion"))
        current.report = write_report(current, sample)
        current.matches = sum(word["match"] for word in current.report["words"])
        current.passed = current.matches >= matches_needed(current.sample_size, current.threshold)
        Credit.objects.bulk_create(credits_of(current, sample))
        disputed = [item.pk for item in sample if self.needs_ruling(item)]
        Item.objects.filter(pk__in=disputed).update(awaits_ruling=True)
        return current


def _sample(batch: Batch) -> QuerySet[Item]:
    return batch.items.filter(sampled_in=batch.round)


def _for_the_linguist(item: Item) -> dict[str, Any]:
    suggestion, ruling = item.suggestion, item.ruling
    is_own = suggestion and suggestion.entry_id == item.entry_id  # a hidden check may borrow one
    return {
        "suggestion": suggestion.folded if suggestion else None,
        "suggestion_note": suggestion.note if suggestion and is_own else "",
        "ruling": {"score": ruling.score, "comment": ruling.comment} if ruling else None,
    }


def _verdict(batch: Batch, current: Round) -> Kind:
    if current.passed:
        pairs = score_pairs(current.report["words"])
        if is_near_chance(pairs, current.least_kappa, current.match_rule):
            return Kind.HELD_KAPPA
        scores = linguist_scores(batch)
        return Kind.HELD_ZEROS if scores and has_too_many_zeros(scores, pairs) else Kind.PASSED
    if not batch.seat_as(SeatRole.LINGUIST):
        return Kind.HELD_AUDIT
    if batch.rounds.filter(passed=False).count() + 1 >= MOST_FAILED_ROUNDS:
        return Kind.HELD_ROUNDS
    if batch.would_draw_again:
        return Kind.HELD_WORDS
    return Kind.FAILED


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
