"""Pooling raters' answers into each word's mean, spread and score."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.models import PANEL, Batch, Seat, Tag
from annotation.scores import OfferedScore
from lexicon_app.bulk import chunks
from lexicon_app.models import Entry, Lexicon, Origin
from lexicon_app.quick import quick_update
from tarazu_core.scale import whole_score


class Pool(NamedTuple):
    """Each person's latest answer for one word. A flag is None."""

    answers: dict[int, int | None]
    latest_tag_id: int | None = None

    @property
    def scores(self) -> list[int]:
        return [score for score in self.answers.values() if score is not None]

    @property
    def is_flagged(self) -> bool:
        """Whether at least half of its raters flagged the word."""
        return bool(self.answers) and 2 * len(self.scores) <= len(self.answers)

    @property
    def mean(self) -> float | None:
        scores = self.scores
        return sum(scores) / len(scores) if scores else None

    @property
    def sd(self) -> float | None:
        scores = self.scores
        if (count := len(scores)) < 2:
            return None
        squares = count * sum(score * score for score in scores) - sum(scores) ** 2
        return math.sqrt(squares / (count * (count - 1)))


def people_set_aside(lexicon: Lexicon) -> set[int]:
    latest = dict(lexicon.set_asides.values_list("person", "aside"))
    return {person for person, aside in latest.items() if aside}


def accepted_panels(lexicon: Lexicon) -> QuerySet[Batch]:
    return lexicon.batches.accepted().filter(protocol=PANEL)


def current_in(batches: Iterable[Batch]) -> QuerySet[Tag]:
    """The current tags of these batches, those of raters who have left included."""
    return Tag.objects.filter(current_in__in=Seat.objects.filter(batch__in=batches))


def merged_ids(lexicon: Lexicon) -> dict[int, int]:
    """For the id of each merged spelling, the id of the entry that pools its ratings."""
    return dict(Entry.objects.variants_in(lexicon).values_list("id", "merged_into"))


def pools_of(
    tags: QuerySet[Tag], without: Collection[int], merged: Mapping[int, int] | None = None
) -> dict[int, Pool]:
    """By entry id. `without` names the people whose answers do not count."""
    answers: dict[int, dict[int, int | None]] = defaultdict(dict)
    latest = {}
    rows = tags.order_by().values_list("id", "entry_id", "author_id", "score")
    for pk, entry, author, score in sorted(rows):
        if author not in without:
            word = merged.get(entry, entry) if merged else entry
            answers[word][author], latest[word] = score, pk
    return {entry: Pool(given, latest[entry]) for entry, given in answers.items()}


def pool_again(
    lexicon: Lexicon, entry_ids: Sequence[int], accepting: Batch | None = None
) -> dict[int, Pool]:
    """Store these words' means over the accepted panels, in the caller's transaction."""
    # Setting somebody aside takes this lock too, so no mean is made from an outdated list.
    Lexicon.objects.locked(lexicon.pk)
    batches = set(accepted_panels(lexicon).values_list("id", flat=True))
    batches.update([accepting.pk] if accepting else [])
    pools, without = dict.fromkeys(sorted(entry_ids), Pool({})), people_set_aside(lexicon)
    merged = merged_ids(lexicon)
    for some in chunks(entry_ids):
        spellings = set(some)
        spellings.update([variant for variant, kept in merged.items() if kept in spellings])
        tags = Tag.objects.filter(entry__in=spellings, current_in__isnull=False)
        pools |= pools_of(tags.filter(batch__in=batches), without, merged)
    rows = [(pool.mean, pool.sd, len(pool.scores), pk) for pk, pool in pools.items()]
    quick_update(Entry, ["mean", "sd", "ratings"], rows)
    return pools


def panel_scores(pools: dict[int, Pool]) -> list[OfferedScore]:
    """A word with no rating, or that half its raters flagged, is offered no score."""
    tag_ids = [pool.latest_tag_id for pool in pools.values() if pool.latest_tag_id]
    times = Tag.objects.values_list("id", "at")
    given_at = dict(row for some in chunks(tag_ids) for row in times.filter(pk__in=some))
    offers = []
    for entry, pool in pools.items():
        mean, tag = None if pool.is_flagged else pool.mean, pool.latest_tag_id
        score = None if mean is None else whole_score(mean)
        at = given_at[tag] if tag else None
        offers.append(
            OfferedScore(entry, score, Origin.PANEL, score is not None, at, tag, mean=mean)
        )
    return offers
