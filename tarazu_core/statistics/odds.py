"""What the gate can tell at a sample size. A threshold is a percentage, such as 75."""

import math
from decimal import Decimal
from fractions import Fraction

Percentage = int | Decimal | Fraction


def matches_needed(sample_size: int, threshold: Percentage) -> int:
    """The fewest matches that pass, in exact arithmetic: 30 of 40, and 38 of 50, at 75%."""
    return math.ceil(Fraction(threshold) * sample_size / 100)


def pass_chance(
    agreement: float, sample_size: int, threshold: Percentage, rounds: int = 1
) -> float:
    """The chance (0 to 1) of passing within `rounds`, for a true `agreement` from 0 to 1.

    Each word is taken to match independently, and the linguist not to improve between rounds.
    """
    needed = matches_needed(sample_size, threshold)
    once = math.fsum(
        _chance_of(matches, sample_size, agreement) for matches in range(needed, sample_size + 1)
    )
    return 1 - (1 - min(once, 1.0)) ** rounds


def _chance_of(matches: int, size: int, agreement: float) -> float:
    if agreement in (0, 1):
        return float(matches == size * agreement)
    # In logarithms, since the binomial coefficient of a large sample overflows a float.
    misses = size - matches
    ways = math.lgamma(size + 1) - math.lgamma(matches + 1) - math.lgamma(misses + 1)
    return math.exp(ways + matches * math.log(agreement) + misses * math.log1p(-agreement))
