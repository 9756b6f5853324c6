"""One person's scores against other people's, and whether they look careless or reversed."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from statistics import StatisticsError, correlation
from typing import NamedTuple

FEWEST_WORDS = 12  # for any suspicion
FEWEST_POLAR = 6
FAIR_CORRELATION = 0.55  # a careless rater's is surely below it
WEAK_CORRELATION = 0.4
_Z_ONE_SIDED = 1.645


class Suspicion(StrEnum):
    REVERSED = "reversed"
    ZEROS = "zeros"  # gave a polarity to under half as many words as the others did
    UNRELATED = "unrelated"


class Compared(NamedTuple):
    """One person's score for a word, and the scores that others gave it."""

    own: int
    others: Sequence[int]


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


def compare(words: Sequence[Compared]) -> Comparison | None:
    if not words:
        return None
    same = strength = others_zeros = 0.0
    for own, others in words:
        same += others.count(own) / len(others)
        strength += abs(own) - sum(map(abs, others)) / len(others)
        others_zeros += others.count(0) / len(others)
    scores, count = [word.own for word in words], len(words)
    try:
        r = correlation(scores, [sum(others) / len(others) for _, others in words])
    except StatisticsError:
        r = None
    zeros = scores.count(0) / count
    return Comparison(count, same / count, r, strength / count, zeros, others_zeros / count)


Answers = Mapping[int, int | None]  # each rater's score for one word; None is a flag


def beside_others(words: Iterable[Answers], doubted: Collection[int]) -> dict[int, list[Compared]]:
    """Each rater's scores beside those of the others, less the doubted ones."""
    found = defaultdict(list)
    for answers in words:
        scores = [(rater, score) for rater, score in answers.items() if score is not None]
        trusted = [(rater, score) for rater, score in scores if rater not in doubted]
        for rater, own in scores:
            if others := [score for other, score in trusted if other != rater]:
                found[rater].append(Compared(own, others))
    return found


def standings(words: Sequence[Answers], aside: Collection[int] = ()) -> dict[int, Comparison]:
    """Each rater against the others, who leave out suspects and those set aside.

    One reversed rater would spoil the mean that the honest are compared with. So the worst suspect
    is taken out, and the rest are compared again.
    """
    doubted = set(aside)
    found: dict[int, Comparison] = {}
    while True:
        suspects = []
        for rater, compared in beside_others(words, doubted).items():
            comparison = compare(compared)
            assert comparison is not None
            found[rater] = comparison
            if comparison.suspicion and rater not in doubted:
                suspects.append((comparison.correlation or 0, -comparison.zeros, rater))
        if not suspects:
            return found
        doubted.add(min(suspects)[-1])
