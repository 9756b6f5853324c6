"""Making panel batches, and sharing them out among the raters."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.batches.making import (
    USUAL_SIZE,
    batch_count,
    check_person,
    create_batch,
    members_of,
    split,
)
from annotation.gold.checks import has_gold_for_checks
from annotation.gold.practice import check_qualified
from annotation.models import PANEL, Batch, Seat, SeatRole
from annotation.pace import mean_pace, pace_by_person
from annotation.ratings import people_set_aside
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.statistics.gate import HIDDEN_CHECKS

ASSUMED_PACE = 500  # words an hour, until somebody in the lexicon has been timed
USUAL_RATINGS = 3


def make_panels(
    lexicon: Lexicon,
    entry_ids: Sequence[int] | None = None,
    *,
    raters: Sequence[User],
    by: User | None,
    ratings: int | None = None,
    size: int = USUAL_SIZE,
    purpose: str = "",
) -> list[Batch]:
    """Split the entries, and give each batch to `ratings` of the raters: by default, to all."""
    require_supervisor(by)
    ratings = len(raters) if ratings is None else ratings
    check_raters(lexicon, raters)
    if ratings > len(raters):
        raise TarazuError(_("A word cannot have more ratings than there are raters."))
    members = members_of(lexicon, entry_ids)
    if ratings < (1 if all(member.ratings for member in members.values()) else 2):
        raise TarazuError(_("In a panel, each word needs at least two ratings."))

    size = panel_size(len(members), size, len(raters), ratings)
    parts = list(split(((pk, member.family) for pk, member in members.items()), size))
    batches = []
    for part, places in zip(parts, share_out(map(len, parts), len(raters), ratings), strict=True):
        batch = Batch(lexicon=lexicon, protocol=PANEL, purpose=purpose[:200])
        batch.size, batch.sample_size = len(part), 0
        seats = [Seat(user=raters[place], role=SeatRole.RATER) for place in places]
        create_batch(batch, seats, [(pk, None) for pk in part], by)
        batches.append(batch)
    return batches


def usual_raters(lexicon: Lexicon) -> dict[str, Any]:
    """The lexicon's raters so far, or else everybody who is no supervisor."""
    able = User.objects.active().exclude(pk__in=people_set_aside(lexicon))
    seats = Seat.objects.filter(batch__lexicon=lexicon, role=SeatRole.RATER)
    raters = list(able.filter(pk__in=seats.values("user")))
    raters = raters or [person for person in able if not person.is_supervisor]
    return {"raters": raters, "ratings": USUAL_RATINGS if len(raters) > USUAL_RATINGS else None}


class Cost(NamedTuple):
    batches: int
    answers: int
    hours: float
    answers_each: int
    hours_each: float
    pace: int
    is_timed: bool


def cost_of(
    lexicon: Lexicon, top: int, size: int, raters: Sequence[User], ratings: int | None
) -> Cost | None:
    """Of rating `top` words and their hidden checks. None if there are too few raters."""
    ratings = ratings or len(raters)
    if ratings > len(raters):
        return None
    timed = mean_pace(pace_by_person(lexicon).values())
    batches = batch_count(top, panel_size(top, size, len(raters), ratings))
    checks = HIDDEN_CHECKS if has_gold_for_checks(lexicon) else 0
    pace, answers = timed or ASSUMED_PACE, (top + batches * checks) * ratings
    each = round(answers / len(raters))
    return Cost(batches, answers, answers / pace, each, each / pace, pace, bool(timed))


def check_raters(lexicon: Lexicon, raters: Sequence[User]) -> None:
    aside = people_set_aside(lexicon)
    for rater, times in Counter(raters).items():
        check_person(rater, SeatRole.RATER)
        check_qualified(lexicon, rater)
        if times > 1:
            raise TarazuError(_("%s is named twice.") % rater)
        if rater.pk in aside:
            raise TarazuError(_("%s is set aside, so their ratings would not count.") % rater)


def panel_size(words: int, size: int, raters: int, ratings: int) -> int:
    """`size`, or a smaller one if it would make too few batches to go round."""
    if batch_count(words, size) * ratings >= raters:
        return size
    even = raters // math.gcd(raters, ratings)  # with so many batches, all get as many
    sizes = max(1, words // even), -(-words // even)
    return min(sizes, key=lambda each: abs(batch_count(words, each) - even))


def share_out(sizes: Iterable[int], raters: int, ratings: int) -> Iterator[list[int]]:
    """The places of each batch's raters: those with the fewest batches so far.

    Among equals it takes those who have met least, so that everybody is compared with everybody.
    """
    batches: Counter[int] = Counter()
    words: Counter[int] = Counter()
    met: Counter[tuple[int, int]] = Counter()
    for size in sizes:
        chosen: list[int] = []
        while len(chosen) < ratings:
            ranks = [
                (batches[place], sum(met[place, other] for other in chosen), words[place], place)
                for place in range(raters)
                if place not in chosen
            ]
            chosen.append(min(ranks)[-1])
        batches.update(chosen)
        words.update(dict.fromkeys(chosen, size))
        met.update(permutations(chosen, 2))
        yield sorted(chosen)
