"""How far raters agree. A figure that is undefined for the data is None, never 0 or 1."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import Literal

Pair = tuple[float, float]  # two raters' scores for one item: the linguist's, then the expert's
Distance = Callable[[float, float], float]
Figures = dict[str, float | None]

_Z_95 = NormalDist().inv_cdf(0.975)
_LEVELS: tuple[Literal["nominal", "ordinal", "interval"], ...] = ("nominal", "ordinal", "interval")


def sign(score: float) -> int:
    return (score > 0) - (score < 0)


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def unweighted(first: float, second: float) -> float:
    return int(first != second)


def linear(first: float, second: float) -> float:
    return abs(first - second)


def quadratic(first: float, second: float) -> float:
    return (first - second) ** 2


def kappa(pairs: Iterable[Pair], distance: Distance = unweighted) -> Fraction | None:
    """Cohen's κ, exact for whole scores so that the gate can compare it with its limit.

    Weights come from the scores themselves, so an unused score keeps its place on the scale.
    """
    cells = Counter(pairs)
    firsts = Counter(first for first, _ in cells.elements())
    seconds = Counter(second for _, second in cells.elements())
    observed = sum(count * distance(*pair) for pair, count in cells.items())
    by_chance = sum(firsts[a] * seconds[b] * distance(a, b) for a in firsts for b in seconds)
    if not by_chance:
        return None
    return 1 - Fraction(observed) * cells.total() / Fraction(by_chance)


def alphas(items: Iterable[Sequence[float]]) -> Figures:
    """Krippendorff's α at each level, from the scores that each item got from any raters."""
    shared = [scores for scores in items if len(scores) > 1]
    scale = sorted({score for scores in shared for score in scores})
    if len(scale) < 2:
        return {f"alpha_{level}": None for level in _LEVELS}

    import krippendorff  # brings NumPy, which must stay off the start-up path
    import numpy as np

    counts = np.array([[scores.count(score) for score in scale] for scores in shared])
    return {
        f"alpha_{level}": float(
            krippendorff.alpha(value_counts=counts, value_domain=scale, level_of_measurement=level)
        )
        for level in _LEVELS
    }


def wilson(matches: int, size: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share. With no observation it is all of 0 to 1."""
    if not size:
        return 0.0, 1.0
    z_squared = _Z_95**2
    centre = (matches + z_squared / 2) / (size + z_squared)
    reach = _Z_95 * math.sqrt(matches * (size - matches) / size + z_squared / 4)
    reach /= size + z_squared
    return (centre - reach if matches else 0.0), (centre + reach if matches < size else 1.0)


def pair_statistics(pairs: Sequence[Pair]) -> Figures:
    """The figures that only exist for two raters."""
    polar = [(first, second) for first, second in pairs if first or second]
    kappas = {
        "kappa": kappa(pairs),
        "kappa_linear": kappa(pairs, linear),
        "kappa_quadratic": kappa(pairs, quadratic),
    }
    return {
        "exact": share(sum(a == b for a, b in pairs), len(pairs)),
        "within_one": share(sum(abs(a - b) <= 1 for a, b in pairs), len(pairs)),
        "same_sign": share(sum(sign(a) == sign(b) for a, b in pairs), len(pairs)),
        "non_neutral": share(sum(a == b for a, b in polar), len(polar)),
        "all_zero": share(sum(b == 0 for _, b in pairs), len(pairs)),
        **{name: None if value is None else float(value) for name, value in kappas.items()},
    }


def statistics_of(pairs: Iterable[Pair]) -> Figures:
    """Every figure of a round's report, over the words that both people gave a score."""
    scored = list(pairs)
    return pair_statistics(scored) | alphas(scored)
