"""Agreement over all the judged rounds of a lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from annotation.models import Batch, Round
from annotation.reports.breakdown import Tally
from lexicon_app.models import Lexicon


class Judged(NamedTuple):
    id: int
    batch_id: int
    batch_number: int
    batch_state: str
    number: int
    judged_at: datetime
    linguist_id: int | None  # None in an audit of imported scores
    matches: int
    sample_size: int

    @property
    def agreement(self) -> float:
        return self.matches / self.sample_size


def judged_rounds(lexicon: Lexicon) -> list[Judged]:
    """Oldest first, and without their reports, which are long."""
    rounds = Round.objects.filter(batch__lexicon=lexicon).exclude(judged_at=None)
    columns = (name.replace("batch_", "batch__") for name in Judged._fields)
    return list(map(Judged._make, rounds.order_by("judged_at").values_list(*columns)))


def pooled(rounds: Sequence[Judged]) -> Tally:
    return Tally(sum(each.matches for each in rounds), sum(each.sample_size for each in rounds))


def first_rounds(rounds: Iterable[Judged]) -> list[Judged]:
    """Before any feedback, and whatever became of the batch."""
    return [each for each in rounds if each.number == 1 and each.linguist_id]


def final_rounds(rounds: Iterable[Judged]) -> list[Judged]:
    """The last of each accepted batch. Alone they flatter, since tries end at the first pass."""
    accepted = (each for each in rounds if each.batch_state == Batch.State.ACCEPTED)
    return list({each.batch_id: each for each in accepted if each.linguist_id}.values())


def audits(rounds: Iterable[Judged]) -> list[Judged]:
    return [each for each in rounds if not each.linguist_id]


def by_number(rounds: Iterable[Judged]) -> list[tuple[int, list[Judged]]]:
    numbered = defaultdict(list)
    for each in rounds:
        if each.linguist_id:
            numbered[each.number].append(each)
    return sorted(numbered.items())
