"""One person's scores against other people's, and whether they look careless or reversed."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

FEWEST_WORDS = 12  # for any suspicion
FEWEST_POLAR = 6
FAIR_CORRELATION = 0.55  # a careless rater's is surely below it
WEAK_CORRELATION = 0.4
_Z_ONE_SIDED = 1.645
_PLACES, _NOTHING = 12, 1e-12  # so that rounding errors put no figure across a limit


class Suspicion(StrEnum):
    REVERSED = "reversed"
    ZEROS = "zeros"  # gave a polarity to under half as many words as the others did
    UNRELATED = "unrelated"


class Compared(NamedTuple):
    """One person's score for a word, and the scores that others gave it."""

    own: int
    others: tuple[int, ...]


class Comparison(NamedTuple):
    words: int
    same: float  # the share of the others' scores that equal the person's
    correlation: float | None  # with the others' mean; None if either never varies
    strength: float  # how many steps further from 0 than the others, on average
    zeros: float
    others_zeros: float

    @property
    def suspicion(self) -> Suspicion | None:
        if self.words < FEWEST_WORDS:
            return None
        r = self.correlation
        if r is not None and self._highest_correlation(r) < 0 and r < -WEAK_CORRELATION:
            return Suspicion.REVERSED
        polar = 1 - self.others_zeros
        if polar * self.words < FEWEST_POLAR:
            return None
        if 1 - self.zeros < polar / 2:
            return Suspicion.ZEROS
        if r is None:
            return Suspicion.UNRELATED if self.same < 0.5 else None
        is_weak = r < WEAK_CORRELATION and self._highest_correlation(r) < FAIR_CORRELATION
        return Suspicion.UNRELATED if is_weak else None

    def _highest_correlation(self, r: float) -> float:
        """The one-sided 95% bound, by Fisher's transformation."""
        z = math.atanh(max(-0.999, min(r, 0.999)))
        return math.tanh(z + _Z_ONE_SIDED / math.sqrt(self.words - 3))


def compare(words: Counter[Compared]) -> Comparison | None:
    """Words with the same answers are counted together, so many words cost no more than a few."""
    if not (count := words.total()):
        return None
    rows = [(own, others, fmean(others), n / count) for (own, others), n in words.items()]
    same = zeros = strength = others_zeros = own_mean = others_mean = 0.0
    for own, others, mean, share in rows:
        same += share * others.count(own) / len(others)
        zeros += share * (own == 0)
        strength += share * (abs(own) - fmean(map(abs, others)))
        others_zeros += share * others.count(0) / len(others)
        own_mean += share * own
        others_mean += share * mean
    gaps = [(own - own_mean, mean - others_mean, share) for own, _, mean, share in rows]
    spread = math.sqrt(sum(x * x * n for x, _, n in gaps) * sum(y * y * n for _, y, n in gaps))
    r = sum(x * y * n for x, y, n in gaps) / spread if spread > _NOTHING else None
    figures = (round(each, _PLACES) for each in (strength, zeros, others_zeros))
    return Comparison(count, round(same, _PLACES), r and round(r, _PLACES), *figures)


Answers = Mapping[int, int | None]  # each rater's score for one word; None is a flag
Alike = Counter[tuple[tuple[int, int | None], ...]]  # words, counted by their answers


def count_alike(words: Iterable[Answers]) -> Alike:
    return Counter(tuple(answers.items()) for answers in words)


def beside_others(words: Alike, doubted: Collection[int]) -> dict[int, Counter[Compared]]:
    """Each rater's scores beside those of the others, less the doubted ones."""
    found: dict[int, Counter[Compared]] = defaultdict(Counter)
    for answers, count in words.items():
        scores = [(rater, score) for rater, score in answers if score is not None]
        trusted = [(rater, score) for rater, score in scores if rater not in doubted]
        for rater, own in scores:
            if others := sorted(score for other, score in trusted if other != rater):
                found[rater][Compared(own, tuple(others))] += count
    return found


def standings(words: Iterable[Answers], aside: Collection[int] = ()) -> dict[int, Comparison]:
    """Each rater against the others, who leave out suspects and those set aside.

    One reversed rater would spoil the mean that the honest are compared with. So the worst suspect
    is taken out, and the rest are compared again.
    """
    doubted, alike = set(aside), count_alike(words)
    found: dict[int, Comparison] = {}
    while True:
        suspects = []
        for rater, compared in beside_others(alike, doubted).items():
            comparison = compare(compared)
            assert comparison is not None
            found[rater] = comparison
            if comparison.suspicion and rater not in doubted:
                suspects.append((comparison.correlation or 0, -comparison.zeros, rater))
        if not suspects:
            return found
        doubted.add(min(suspects)[-1])
