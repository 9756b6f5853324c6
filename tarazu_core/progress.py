"""How long work reports to whoever waits for it."""

from collections.abc import Callable

# Called with the share done (0 to 1) and the name of the step. It raises to cancel the work.
Progress = Callable[[float, str], None]


def unwatched(done: float, step: str) -> None:
    """Progress for work that nobody is watching."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that fills the stretch from `start` to `end` of the whole."""
    return lambda done, step: progress(start + done * (end - start), step)
