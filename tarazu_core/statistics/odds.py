"""What the gate can tell at a sample size. A threshold is a percentage, such as 75."""

import math
from decimal import Decimal
from fractions import Fraction

Percentage = int | Decimal | Fraction
SMALLEST_SAMPLE = 30  # with fewer words, one who truly agrees on 60% often passes at 75%


def sample_size(batch_size: int, share: int) -> int:
    """ceil(share% of the batch), in whole numbers."""
    return -(-batch_size * share // 100)


def matches_needed(sample_size: int, threshold: Percentage) -> int:
    """The fewest matches that pass, in exact arithmetic: 30 of 40, and 38 of 50, at 75%."""
    return math.ceil(Fraction(threshold) * sample_size / 100)


def pass_chance(
    agreement: float, sample_size: int, threshold: Percentage, rounds: int = 1
) -> float:
    """The chance (0 to 1) of passing within `rounds`, for a true `agreement` from 0 to 1.

    Each word is taken to match independently, and the linguist not to improve between rounds.
    """
    once = chance_of_at_least(matches_needed(sample_size, threshold), sample_size, agreement)
    return 1 - (1 - once) ** rounds


def chance_of_at_least(count: int, size: int, share: float) -> float:
    """The upper tail of the binomial distribution."""
    return min(1.0, math.fsum(_chance_of(each, size, share) for each in range(count, size + 1)))


def larger_share(batch_size: int, share: int) -> int | None:
    """The share to propose if this one gives too small a sample. None if it is large enough."""
    if sample_size(batch_size, share) >= min(SMALLEST_SAMPLE, batch_size):
        return None
    return min(100, math.ceil(Fraction(100 * SMALLEST_SAMPLE, batch_size)))


def _chance_of(matches: int, size: int, agreement: float) -> float:
    if agreement in (0, 1):
        return float(matches == size * agreement)
    # In logarithms, since the binomial coefficient of a large sample overflows a float.
    misses = size - matches
    ways = math.lgamma(size + 1) - math.lgamma(matches + 1) - math.lgamma(misses + 1)
    return math.exp(ways + matches * math.log(agreement) + misses * math.log1p(-agreement))
