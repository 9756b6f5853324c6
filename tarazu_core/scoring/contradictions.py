"""When an opinion contradicts a score, and how badly."""

from collections.abc import Iterable
from typing import NamedTuple

WIDE_GAP = 2


class Doubt(NamedTuple):
    entry_id: int
    score: int
    opinion: float  # on −2..+2
    positive_texts: int | None = None
    negative_texts: int | None = None

    @property
    def gap(self) -> float:
        return abs(self.score - self.opinion)

    @property
    def is_contradiction(self) -> bool:
        return self.score * self.opinion < 0 or self.gap >= WIDE_GAP


def worst_first(doubts: Iterable[Doubt]) -> list[Doubt]:
    """Only the contradictions. Of equal gaps, the one that more texts bear out comes first."""
    return sorted(
        (doubt for doubt in doubts if doubt.is_contradiction),
        key=lambda doubt: (
            -doubt.gap,
            -(doubt.positive_texts or 0) - (doubt.negative_texts or 0),
            doubt.entry_id,
        ),
    )
