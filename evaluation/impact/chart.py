"""Where the lines of an accuracy chart go."""

import math
from collections.abc import Sequence


class Chart:
    """Evenly spaced steps across, and shares from 0 to 1 upwards."""

    width, height = 640, 260
    left, right, top, bottom = 44, 600, 24, 228

    def __init__(self, steps: int, shares: Sequence[float]) -> None:
        self.steps = steps
        spread = 100 * (max(shares) - min(shares))
        self.tick = next(tick for tick in (1, 2, 5, 10, 20) if spread <= 5 * tick)
        self.low = min(math.floor(100 * min(shares) / self.tick) * self.tick, 100 - self.tick)
        self.high = max(math.ceil(100 * max(shares) / self.tick) * self.tick, self.low + self.tick)

    def x(self, step: int) -> int:
        return round(self.left + (self.right - self.left) * step / max(self.steps - 1, 1))

    def y(self, share: float) -> int:
        rise = (100 * share - self.low) / (self.high - self.low)
        return round(self.bottom - (self.bottom - self.top) * rise)

    def line(self, shares: Sequence[float | None]) -> str:
        """The `points` of an SVG polyline."""
        known = ((step, share) for step, share in enumerate(shares) if share is not None)
        return " ".join(f"{self.x(step)},{self.y(share)}" for step, share in known)

    @property
    def ticks(self) -> list[tuple[int, int]]:
        """Each percentage to be marked, with its height."""
        return [(at, self.y(at / 100)) for at in range(self.low, self.high + 1, self.tick)]
