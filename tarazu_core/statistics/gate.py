"""The rules by which the gate judges a sample, and the hidden checks a tagger."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction

from tarazu_core.statistics.agreement import Pair, kappa, quadratic, sign, unweighted
from tarazu_core.statistics.odds import chance_of_at_least, matches_needed

HIDDEN_CHECKS = 10
RIGHT_SIGNS = 70  # percent, of the hidden checks or of a practice
BY_LUCK = 0.1


class MatchRule(StrEnum):
    EXACT = "exact"
    NEAR = "near"  # within one step, and not of opposite sign


def is_match(ours: int | None, theirs: int | None, rule: str) -> bool:
    """None is a flag, which matches only another flag."""
    if rule == MatchRule.EXACT or ours is None or theirs is None:
        return ours == theirs
    return abs(ours - theirs) <= 1 and ours * theirs >= 0


def is_near_chance(pairs: Sequence[Pair], least_kappa: Decimal, rule: str) -> bool:
    """Where near misses match, κ has quadratic weights, so that it forgives them too."""
    found = kappa(pairs, quadratic if rule == MatchRule.NEAR else unweighted)
    return found is not None and found < Fraction(least_kappa)


def has_too_many_zeros(scores: Sequence[int], pairs: Sequence[Pair]) -> bool:
    """Whether the linguist gave far fewer words a polarity than the expert did in the sample.

    `scores` are the linguist's over the whole batch. A one-sided exact test asks how often words
    with the linguist's share of polar ones would give the expert's count. A sample can be rich in
    polar words by luck, so the linguist must also have found fewer of them in the sample itself.
    """
    ours, theirs = (sum(pair[side] != 0 for pair in pairs) for side in (0, 1))
    if ours >= theirs:
        return False
    polar_share = sum(score != 0 for score in scores) / len(scores)
    is_far_fewer = polar_share < theirs / len(pairs) / 2
    return is_far_fewer and chance_of_at_least(theirs, len(pairs), polar_share) < BY_LUCK


def has_right_sign(score: int | None, gold: int) -> bool:
    """A flag has no sign, so it is never right."""
    return score is not None and sign(score) == sign(gold)


def has_enough_right(answers: Iterable[bool], asked: int = 0) -> bool:
    """With fewer answers than were `asked` for, whether the rest could still make enough."""
    given = list(answers)
    size = max(len(given), asked)
    return size - given.count(False) >= matches_needed(size, RIGHT_SIGNS)
