"""How far raters agree. A figure that is undefined for the data is None, never 0 or 1."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, combinations
from statistics import NormalDist

Pair = tuple[float, float]  # two raters' scores for one item: the linguist's, then the expert's
Distance = Callable[[float, float], float]
Figures = dict[str, float | None]

Z_95 = NormalDist().inv_cdf(0.975)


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
    """Krippendorff's α at each level, from the scores that each item got from any raters.

    The tests compare it with the `krippendorff` package, which we do not run here because it
    holds items × scores² numbers: 5 GB for 20,000 items on a scale of 0 to 100.
    """
    totals: Counter[float] = Counter()
    coincidences: dict[Pair, float] = defaultdict(float)
    for scores, times in Counter(tuple(item) for item in items if len(item) > 1).items():
        counts = Counter(scores)
        totals.update({score: count * times for score, count in counts.items()})
        for a, b in combinations(counts, 2):
            coincidences[a, b] += times * counts[a] * counts[b] / (len(scores) - 1)

    def alpha(distance: Distance) -> float | None:
        observed = sum(weight * distance(*pair) for pair, weight in coincidences.items())
        by_chance = sum(totals[a] * totals[b] * distance(a, b) for a, b in combinations(totals, 2))
        return 1 - (totals.total() - 1) * observed / by_chance if by_chance else None

    ranks = _middle_ranks(totals)
    return {
        "alpha_nominal": alpha(unweighted),
        "alpha_ordinal": alpha(lambda a, b: quadratic(ranks[a], ranks[b])),
        "alpha_interval": alpha(quadratic),
    }


def _middle_ranks(totals: Counter[float]) -> dict[float, float]:
    scale = sorted(totals)
    ends = accumulate(totals[score] for score in scale)
    return {score: end - totals[score] / 2 for score, end in zip(scale, ends, strict=True)}


def wilson(matches: int, size: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share. With no observation it is all of 0 to 1."""
    if not size:
        return 0.0, 1.0
    z_squared = Z_95**2
    centre = (matches + z_squared / 2) / (size + z_squared)
    reach = Z_95 * math.sqrt(matches * (size - matches) / size + z_squared / 4)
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
        **{name: None if value is None else float(value) for name, value in kappas.items()},
    }


def intervals_of(pairs: Iterable[Pair]) -> dict[str, tuple[float, float]]:
    """The 95% jackknife interval of each κ and α, from leaving out one word at a time.

    A figure has none if it is undefined without some word, or if no word moves it.
    """
    cells = Counter(pairs)
    size, whole = cells.total(), statistics_of(cells.elements())
    without = {pair: statistics_of((cells - Counter([pair])).elements()) for pair in cells}
    intervals = {}
    for name, value in whole.items():
        moved = [
            (found, cells[pair]) for pair, f in without.items() if (found := f[name]) is not None
        ]
        if value is None or len(moved) < len(cells) or not name.startswith(("kappa", "alpha")):
            continue
        mean = sum(found * count for found, count in moved) / size
        variance = (size - 1) / size * sum((found - mean) ** 2 * count for found, count in moved)
        if (reach := Z_95 * math.sqrt(variance)) > 1e-9:
            intervals[name] = (max(min(-1.0, value), value - reach), min(1.0, value + reach))
    return intervals


def statistics_of(pairs: Iterable[Pair]) -> Figures:
    """Every figure of a round's report, over the words that both people gave a score."""
    scored = list(pairs)
    all_zero = share(sum(expert == 0 for _, expert in scored), len(scored))
    return pair_statistics(scored) | {"all_zero": all_zero} | alphas(scored)
