"""How far a panel's mean scores can be trusted, with 95% intervals from a bootstrap over words.

Both figures follow from sums over the words, and words with the same `Spread` add the same. So a
resample is one count for each distinct spread, however many words there are.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev
from typing import Any, NamedTuple

RESAMPLES = 2000
FEWEST_FOR_AN_INTERVAL = 10
_NOTHING = 1e-9  # what rounding leaves of a zero


class Spread(NamedTuple):
    """The scores of one word, of which there are at least two."""

    ratings: int
    mean: float
    sd: float  # of the sample


class Estimate(NamedTuple):
    value: float | None
    interval: tuple[float, float] | None


class Reliability(NamedTuple):
    alpha: Estimate  # Krippendorff's, at the interval level
    split_half: Estimate
    words: int
    ratings: int


def spreads_of(items: Iterable[Sequence[float]]) -> Counter[Spread]:
    """Of the items that have two scores or more."""
    spreads: Counter[Spread] = Counter()
    for scores, words in Counter(tuple(sorted(item)) for item in items if len(item) > 1).items():
        spreads[Spread(len(scores), fmean(scores), stdev(scores))] += words
    return spreads


def split_half(items: Iterable[Sequence[float]]) -> float | None:
    """How far the items' mean scores would repeat with as many other raters.

    Each item's scores are dealt into two halves in every possible way, and the halves' means are
    correlated (Pearson). That r is corrected by Spearman–Brown: 2r / (1 + r).
    """
    return reliability(spreads_of(items), resamples=0).split_half.value


def reliability(spreads: Mapping[Spread, int], resamples: int = RESAMPLES) -> Reliability:
    """`spreads` counts the words that have each."""
    import numpy as np

    if not spreads:
        return Reliability(Estimate(None, None), Estimate(None, None), 0, 0)
    kinds = sorted(spreads)
    counts, words = np.array([spreads[kind] for kind in kinds]), sum(spreads.values())
    resamples *= words >= FEWEST_FOR_AN_INTERVAL
    resampled = np.random.default_rng(0).multinomial(words, counts / words, resamples)
    sums = np.vstack([counts, resampled]) @ np.array([_terms(kind) for kind in kinds])
    alpha, halves = map(_estimate, _figures(sums.T / words, words))
    return Reliability(alpha, halves, words, sum(kind.ratings * spreads[kind] for kind in kinds))


def _terms(spread: Spread) -> list[float]:
    """What one word adds: four terms of α, then five of the halves' correlation.

    The last three are the variances of the two halves' means over all splits, and their covariance.
    """
    n, mean, sd = spread
    small, large, unit = n // 2, n - n // 2, sd * sd / n
    of_alpha = [n, n * mean, n * mean * mean + (n - 1) * sd * sd, n * n * unit]
    return [*of_alpha, mean, mean * mean, unit * small / large, unit * large / small, -unit]


def _figures(terms: Any, words: int) -> tuple[Any, Any]:
    """From the terms' means over the words. A figure that is undefined is NaN."""
    import numpy as np

    def above_zero(values: Any) -> Any:
        return np.where(values > _NOTHING, values, np.nan)

    size, total, squares, within, mean, mean_square, first, second, shared = terms
    alpha = 1 - (size - 1 / words) * within / above_zero(size * squares - total**2)
    between = mean_square - mean**2
    r = (between + shared) / np.sqrt(above_zero(between + first) * above_zero(between + second))
    return alpha, np.clip(2 * r / above_zero(1 + r), -1, 1)


def _estimate(figures: Any) -> Estimate:
    """The first figure is the words' own, and the others are those of the resamples."""
    import numpy as np

    if np.isnan(figures[0]):
        return Estimate(None, None)
    defined = figures[1:][np.isfinite(figures[1:])]
    low, high = np.percentile(defined, [2.5, 97.5]).tolist() if len(defined) else (None, None)
    return Estimate(float(figures[0]), None if low is None or high is None else (low, high))
