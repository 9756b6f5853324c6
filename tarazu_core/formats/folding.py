"""How each source's scores become −2..+2."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.values import read_number
from tarazu_core.scale import SCALE

_DIGITS = 9  # so that a value on the edge of a band is not moved by binary rounding


class Folded(NamedTuple):
    scaled: float  # −2..+2, not rounded
    folded: int


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    def __str__(self) -> str:
        return ":".join(f"{Decimal(str(end)).normalize():f}" for end in (self.low, self.high))

    def __contains__(self, raw: float) -> bool:
        return self.low <= raw <= self.high

    def fold(self, raw: float) -> Folded:
        """sign × ceil(2|x| / max) around zero; five equal bands on a rating scale such as 1..9."""
        if self.low < 0 < self.high:
            scaled = raw / max(-self.low, self.high) * 2
            strength = max(1, math.ceil(round(abs(scaled), _DIGITS))) if raw else 0
            return Folded(scaled, strength if raw > 0 else -strength)
        share = (raw - self.low) / (self.high - self.low)
        return Folded(4 * share - 2, min(4, math.floor(round(5 * share, _DIGITS))) - 2)


# It keeps whole scores as they are, and a bare label as ±1.
OWN_SCALE = Scale(SCALE.lowest, SCALE.highest)


def read_scale(text: str) -> Scale:
    """A scale typed as `1:9`, `-5..5` or `−1 to +1`."""
    ends = [read_number(end) for end in re.split(r":|\.\.|\bto\b", text)]
    if len(ends) == 2 and ends[0] is not None and ends[1] is not None:
        low, high = ends[0], ends[1]
        if 0 < high - low < math.inf:
            return Scale(low, high)
    raise Unsettled(
        f"“{text}” is not a scale. Give the lowest and the highest score, such as 1:9 or -5:5.",
        "scale",
    )


def centred_scale(raws: Iterable[float]) -> Scale:
    """The scale of scores that are centred on zero: up to the whole number that covers them."""
    values = set(raws)
    if values <= {-2, -1, 0, 1, 2}:
        return OWN_SCALE
    largest = math.ceil(max(map(abs, values)))
    return Scale(-largest, largest)


def fold_by_rank(raws: Sequence[float]) -> list[Folded]:
    """For very uneven values: of each sign, the stronger half is ±2 and the weaker half ±1."""
    sides = {sign: sorted(raw * sign for raw in raws if raw * sign > 0) for sign in (1, -1)}

    def fold(raw: float) -> Folded:
        if not raw:
            return Folded(0.0, 0)
        sign = 1 if raw > 0 else -1
        return OWN_SCALE.fold(2 * sign * bisect_right(sides[sign], abs(raw)) / len(sides[sign]))

    return [fold(raw) for raw in raws]
