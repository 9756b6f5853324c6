"""Hidden checks: gold words among the words of a batch's linguist or raters.

A check is an `Item`, and an answer to it a `Tag`, with `is_check` set. The default managers leave
both out, so no sample, score, figure or export can count them by mistake.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from random import SystemRandom
from typing import NamedTuple

from django.db.models import Count, F, QuerySet

from annotation.blindness import visible_entries
from annotation.models import (
    AT_WORK,
    Batch,
    BatchEvent,
    GoldWord,
    Item,
    PracticeAnswer,
    Seat,
    SeatRole,
    Tag,
)
from lexicon_app.models import Entry, Lexicon, Suggestion, User
from tarazu_core.statistics.gate import HIDDEN_CHECKS, has_enough_right, has_right_sign

GOLD_FOR_CHECKS = 30
_CONSIDERED = 200  # gold words, among which each check is chosen by its looks


class Dealt(NamedTuple):
    """A row of `Item`, before it is stored."""

    entry_id: int
    suggestion_id: int | None
    is_check: bool = False


class GoldAnswer(NamedTuple):
    batch_id: int
    entry_id: int
    score: int | None  # None: a flag
    gold: int

    @property
    def is_right(self) -> bool:
        return has_right_sign(self.score, self.gold)


class CheckResult(NamedTuple):
    person: User
    right: int
    checks: int
    misses: list[tuple[Entry, GoldAnswer]]


def times_met(lexicon: Lexicon, user_ids: Sequence[int]) -> Counter[int]:
    """How often these people have been given each gold word, in a batch or a practice."""
    gold = lexicon.gold_words.values("entry")
    items = Item.dealt.filter(entry__in=gold, batch__seats__user__in=user_ids)
    practised = PracticeAnswer.objects.filter(entry__in=gold, practice__user__in=user_ids)
    met: Counter[int] = Counter()
    for rows in (items, practised):
        met.update(dict(rows.order_by().values_list("entry").annotate(Count("pk"))))
    return met


def has_gold_for_checks(lexicon: Lexicon) -> bool:
    return lexicon.gold_words.in_force().count() >= GOLD_FOR_CHECKS


def with_checks(lexicon: Lexicon, words: list[Dealt], seats: Iterable[Seat]) -> list[Dealt]:
    """A new batch's words with its checks among them, if the lexicon has enough gold.

    All are shuffled, since a word out of its place by frequency or id would stand out.
    """
    taggers = [seat.user_id for seat in seats if seat.role != SeatRole.EXPERT]
    if not (taggers and has_gold_for_checks(lexicon)):
        return words
    random, checks = SystemRandom(), []
    ranks = _best_gold(lexicon, {word.entry_id for word in words}, taggers)
    # Each check is chosen to look like one of the batch's own words.
    models = random.choices(words, k=min(HIDDEN_CHECKS, len(ranks)))
    entries = Entry.objects.filter(pk__in=[*ranks, *(word.entry_id for word in models)])
    entry_of = entries.with_suggestion(hint="id").in_bulk()
    for model in models:
        if model.entry_id not in entry_of:
            return words  # its import has just been undone, and the caller refuses the batch
        looks = _looks(entry_of[model.entry_id], model.suggestion_id)
        check = min(
            (entry_of[pk] for pk in ranks),
            key=lambda e: (ranks[e.pk], len(looks ^ _looks(e, model.suggestion_id and _hint(e)))),
        )
        del ranks[check.pk]
        suggestion_id = model.suggestion_id and (_hint(check) or _borrowed(check, words))
        checks.append(Dealt(check.pk, suggestion_id, is_check=True))
    return random.sample(words + checks, len(words) + len(checks)) if checks else words


def _best_gold(lexicon: Lexicon, own: set[int], taggers: list[int]) -> dict[int, tuple[int, ...]]:
    """The gold words that would make the best checks, the best first, each with its rank.

    Polar words come first, then those met least. The API gives a word's id, so an id
    among the batch's own, or else close to them, decides the rest.
    """
    met, first, last = times_met(lexicon, taggers), min(own), max(own)
    gold = lexicon.gold_words.in_force().values_list("entry", "entry__score")
    ranks = {pk: (score == 0, met[pk]) for pk, score in gold if pk not in own}
    best = SystemRandom().sample(list(ranks), len(ranks))
    best.sort(key=lambda pk: (ranks[pk], max(first - pk, pk - last, 0)))
    return {pk: ranks[pk] for pk in best[:_CONSIDERED]}


def _hint(entry: Entry) -> int | None:
    return entry.hint  # type: ignore[attr-defined]


def _looks(entry: Entry, suggestion_id: int | None) -> set[str]:
    """What the tagging screen shows with the word."""
    shown = {name: getattr(entry, name) for name in ("sense", "gloss", "synonyms", "examples")}
    shown |= {entry.pos: True, "phrase": " " in entry.spelling, "suggestion": suggestion_id}
    return {name for name, value in shown.items() if value}


def _borrowed(check: Entry, words: Sequence[Dealt]) -> int:
    """Another word's suggestion, for a check that has none. It misleads as little as it can."""
    ids = [word.suggestion_id for word in words if word.suggestion_id]
    folded = dict(Suggestion.objects.filter(pk__in=ids).values_list("pk", "folded"))
    return min(ids, key=lambda pk: abs((folded.get(pk) or 0) - (check.score or 0)))


def judge_checks(batch: Batch, without: Collection[int] = ()) -> str:
    """Mark the checks as a round ends. If somebody failed them, returns the worst tally as text.

    Everybody whose answers count is judged, also a rater who has left. `without` names the people
    whose answers do not. A check that is no longer gold does not count, and no answer is no miss.
    """
    if not batch.check_count:
        return ""
    checks = list(batch.dealt_items.filter(is_check=True))
    gold = GoldWord.objects.in_force().filter(entry__in=[item.entry_id for item in checks])
    right_score = dict(gold.values_list("entry", "entry__score"))
    for item in checks:
        item.gold_score = right_score.get(item.entry_id)
    Item.dealt.bulk_update(checks, ["gold_score"])
    tags = Tag.given.filter(batch=batch).exclude(current_in__user__in=without)
    seats, count = _grouped(tags, "current_in"), len(right_score)
    marks = [[answer.is_right for answer in answers] for answers in seats.values()]
    failed = [(sum(own), len(own)) for own in marks if not has_enough_right(own, count)]
    return "{}/{}".format(*min(failed)) if failed else ""


def hold_for_checks(batch: Batch, tally: str) -> None:
    batch.state = Batch.State.HELD
    batch.record(BatchEvent.Kind.HELD_CHECKS, detail=tally)


def gold_agreement(lexicon: Lexicon) -> dict[int, list[GoldAnswer]]:
    """Each person's answers to hidden checks, oldest first, by the person's id.

    A batch that is at work is left out: a tally that moved with an answer would mark that word.
    """
    judged = lexicon.batches.filter(check_count__gt=0).exclude(state__in=AT_WORK)
    return _grouped(Tag.given.filter(batch__in=judged), "author")


def check_results(batch: Batch, viewer: User) -> list[CheckResult]:
    """How each tagger did, for a supervisor who is not still blind to these checks."""
    seat = batch.seat_of(viewer)
    is_blind = batch.is_open and seat is not None and seat.role != SeatRole.EXPERT
    if is_blind or not (batch.check_count and viewer.is_supervisor):
        return []
    answers = _grouped(Tag.given.filter(batch=batch), "author")
    shown = visible_entries(viewer).in_bulk({a.entry_id for own in answers.values() for a in own})
    return [
        CheckResult(
            person,
            sum(answer.is_right for answer in answers[person.pk]),
            len(answers[person.pk]),
            [
                (shown[a.entry_id], a)
                for a in answers[person.pk]
                if not a.is_right and a.entry_id in shown
            ],
        )
        for person in User.objects.filter(pk__in=answers)
    ]


def _grouped(tags: QuerySet[Tag], by: str) -> dict[int, list[GoldAnswer]]:
    """The current answers to the checks that have been marked."""
    marked = tags.filter(
        is_check=True,
        current_in__isnull=False,
        entry__items__batch=F("batch"),
        entry__items__gold_score__isnull=False,
    )
    rows = marked.order_by("id").values_list(
        by, "batch", "entry", "score", "entry__items__gold_score"
    )
    groups = defaultdict(list)
    for key, *answer in rows:
        groups[key].append(GoldAnswer(*answer))
    return dict(groups)
