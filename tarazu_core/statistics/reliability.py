"""How far a panel's mean scores can be trusted, with 95% intervals from a bootstrap over words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

from tarazu_core.statistics.agreement import alphas, split_half

RESAMPLES = 2000
FEWEST_FOR_AN_INTERVAL = 10


class Estimate(NamedTuple):
    value: float | None
    interval: tuple[float, float] | None


class Reliability(NamedTuple):
    alpha: Estimate  # Krippendorff's, at the interval level
    split_half: Estimate  # corrected by Spearman–Brown
    words: int  # those with two ratings or more, which alone count
    ratings: int


def reliability(items: Iterable[Sequence[int]]) -> Reliability:
    rated = [tuple(sorted(scores)) for scores in items if len(scores) > 1]
    values = alphas(rated)["alpha_interval"], split_half(rated)
    intervals = _intervals(rated) if len(rated) >= FEWEST_FOR_AN_INTERVAL else [None, None]
    alpha, halves = (
        Estimate(value, None if value is None else interval)
        for value, interval in zip(values, intervals, strict=True)
    )
    return Reliability(alpha, halves, len(rated), sum(map(len, rated)))


def _intervals(rated: list[tuple[int, ...]]) -> list[tuple[float, float] | None]:
    """Both figures follow from sums over the words, and words with the same scores add the same.

    So a resample is one count for each distinct set of scores, however many words there are.
    """
    import numpy as np

    kinds = Counter(sorted(rated))
    shares = np.array(list(kinds.values())) / len(rated)
    counts = np.random.default_rng(0).multinomial(len(rated), shares, RESAMPLES)
    sums = (counts @ np.array([_sums(scores) for scores in kinds])).T
    size, total, squares, within = sums[:4]
    mean, mean_square, first, second, shared = sums[4:] / len(rated)
    with np.errstate(divide="ignore", invalid="ignore"):
        alpha = 1 - (size - 1) * within / (size * squares - total**2)
        between = mean_square - mean**2
        r = (between + shared) / np.sqrt((between + first) * (between + second))
        halves = np.maximum(2 * r / (1 + r), -1)
    intervals: list[tuple[float, float] | None] = []
    for figures in alpha, halves:
        defined = figures[np.isfinite(figures)]
        low, high = np.percentile(defined, [2.5, 97.5]) if len(defined) else (np.nan, np.nan)
        intervals.append(None if np.isnan(low) else (float(low), float(high)))
    return intervals


def _sums(scores: Sequence[int]) -> list[float]:
    """What one word adds: four terms of α, then five of the halves' correlation.

    The last three are the variances of the two halves' means over all splits, and their covariance.
    """
    n, mean, variance = len(scores), fmean(scores), pvariance(scores)
    small, large = n // 2, n - n // 2
    unit = variance / (n - 1)
    of_alpha = [n, sum(scores), sum(score * score for score in scores), n * n * unit]
    return [*of_alpha, mean, mean * mean, unit * small / large, unit * large / small, -unit]
