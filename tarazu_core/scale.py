"""The five scores, with their labels and their keys."""

import math
from typing import NamedTuple


class Step(NamedTuple):
    value: int
    label: str  # in English; the pages translate it
    key: str  # by place on the keyboard, whatever its layout


class ScoreScale(NamedTuple):
    steps: tuple[Step, ...]  # lowest first

    @property
    def lowest(self) -> int:
        return self.steps[0].value

    @property
    def highest(self) -> int:
        return self.steps[-1].value


def whole_score(mean: float) -> int:
    """The nearest whole number. A half goes away from zero."""
    return int(mean + math.copysign(0.5, mean))


def gettext_noop(label: str) -> str:
    """`makemessages` collects the labels by this function's name."""
    return label


SCALE = ScoreScale(
    (
        Step(-2, gettext_noop("Very negative"), "A"),
        Step(-1, gettext_noop("Negative"), "S"),
        Step(0, gettext_noop("Neutral"), "D"),
        Step(1, gettext_noop("Positive"), "F"),
        Step(2, gettext_noop("Very positive"), "G"),
    )
)
