"""Agreement and pace over all the rounds of a lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotation.blindness import hidden_among
from annotation.models import Batch, Credit, Round, SeatRole
from annotation.reports.breakdown import Confirming, Tally, confirming
from lexicon_app.models import Lexicon, User


class Judged(NamedTuple):
    id: int
    batch_id: int
    batch_number: int
    batch_state: str
    number: int
    judged_at: datetime
    is_audit: bool
    matches: int
    sample_size: int

    @property
    def agreement(self) -> float:
        return self.matches / self.sample_size


def judged_rounds(lexicon: Lexicon) -> list[Judged]:
    """Oldest first, and without their reports, which are long."""
    by_a_linguist = Credit.objects.filter(round=OuterRef("pk"), role=SeatRole.LINGUIST)
    rounds = Round.objects.judged().of_gates().filter(batch__lexicon=lexicon)
    rounds = rounds.annotate(is_audit=~Exists(by_a_linguist))
    columns = (name.replace("batch_", "batch__") for name in Judged._fields)
    return list(map(Judged._make, rounds.order_by("judged_at").values_list(*columns)))


def pooled(rounds: Sequence[Judged]) -> Tally:
    return Tally(sum(each.matches for each in rounds), sum(each.sample_size for each in rounds))


def first_rounds(rounds: Iterable[Judged]) -> list[Judged]:
    """Before any feedback, and whatever became of the batch."""
    return [each for each in rounds if each.number == 1 and not each.is_audit]


def first_rounds_by_linguist(lexicon: Lexicon, rounds: Iterable[Judged]) -> dict[int, list[Judged]]:
    """Each person's first rounds, counting only the words that they tagged themselves."""
    credits = defaultdict(list)
    for credit in Credit.objects.filter(round__batch__lexicon=lexicon, role=SeatRole.LINGUIST):
        credits[credit.round_id].append(credit)
    by_person = defaultdict(list)
    for each in first_rounds(rounds):
        for own in credits[each.id]:
            by_person[own.user_id].append(each._replace(matches=own.matches, sample_size=own.words))
    return by_person


def final_rounds(rounds: Iterable[Judged]) -> list[Judged]:
    """The last of each accepted batch. They overstate agreement: tries end at the first pass."""
    accepted = (each for each in rounds if each.batch_state == Batch.State.ACCEPTED)
    return list({each.batch_id: each for each in accepted if not each.is_audit}.values())


def audits(rounds: Iterable[Judged]) -> list[Judged]:
    return [each for each in rounds if each.is_audit]


def by_number(rounds: Iterable[Judged]) -> list[tuple[int, list[Judged]]]:
    numbered = defaultdict(list)
    for each in rounds:
        if not each.is_audit:
            numbered[each.number].append(each)
    return sorted(numbered.items())


class Chart(NamedTuple):
    """Places are shares of the chart's width, and of its height from the top."""

    points: list[tuple[Judged, float, float]]
    threshold: float
    middle: float  # the agreement halfway up, and at the bottom
    bottom: float


def chart_of(rounds: Sequence[Judged], threshold: float) -> Chart:
    bottom = 0.5 if min([threshold, *(each.agreement for each in rounds)]) >= 0.5 else 0

    def from_top(agreement: float) -> float:
        return (1 - agreement) / (1 - bottom)

    points = [(r, (at + 0.5) / len(rounds), from_top(r.agreement)) for at, r in enumerate(rounds)]
    return Chart(points, from_top(threshold), (1 + bottom) / 2, bottom)


def confirming_in_first_rounds(batches: QuerySet[Batch], viewer: User) -> Confirming:
    """Later rounds are left out, since their linguists have had the expert's answers."""
    first = Round.objects.of_gates().judged().filter(batch__in=batches, number=1)
    reports = first.values_list("report", flat=True)
    words = [word for report in reports for word in report["words"]]
    hidden = hidden_among(viewer, (word["id"] for word in words))
    return confirming(word for word in words if word["id"] not in hidden)
