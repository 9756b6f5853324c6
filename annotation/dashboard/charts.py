"""Where rounds go in a chart of agreement over time."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.dashboard.rounds import Judged


class Chart(NamedTuple):
    """Places are shares of the chart's width, and of its height from the top."""

    points: list[tuple[Judged, float, float]]
    threshold: float
    middle: float  # the agreement halfway up, and at the bottom
    bottom: float


def chart_of(rounds: Sequence[Judged], threshold: float) -> Chart:
    bottom = 0.5 if min([threshold, *(each.agreement for each in rounds)]) >= 0.5 else 0

    def from_top(agreement: float) -> float:
        return (1 - agreement) / (1 - bottom)

    points = [(r, (at + 0.5) / len(rounds), from_top(r.agreement)) for at, r in enumerate(rounds)]
    return Chart(points, from_top(threshold), (1 + bottom) / 2, bottom)
