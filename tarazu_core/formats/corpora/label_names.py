"""What the labels in a file mean. One that is not understood is reported, never guessed."""

import re
from collections import Counter

from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.values import plain, read_label, read_number
from tarazu_core.labels import NEGATIVE, POSITIVE
from tarazu_core.statistics.agreement import sign

WIDEST_SIGNED_SCALE = 10
_EXAMPLE = "0=negative, 1=neutral, 2=positive"


def label_meanings(written: Counter[str], stated: str = "") -> dict[str, int]:
    """The class of each label that has one. `stated` is the user's, as in `1=neg, 2=pos`."""
    given = _read_stated(stated)
    meanings = {label: given[_same(label)] for label in written if _same(label) in given}
    rest = [label for label in written if label not in meanings]
    meanings |= {label: sign(score) for label in rest if (score := read_label(label)) is not None}
    numbers = {label: number for label in rest if (number := read_number(label)) is not None}
    # A stray number among words is a fault, and once some numbers are stated no scale is assumed.
    mostly_numbers = 2 * sum(written[label] for label in numbers) > written.total()
    if mostly_numbers and not any(isinstance(label, float) for label in given):
        # An unreadable number, such as (1), may be the one that would have shown the scale.
        doubtful = [label for label in rest if label not in numbers and re.search(r"\d", label)]
        meanings |= _number_meanings(numbers, doubtful)
    return meanings


def _same(label: str) -> str | float:
    number = read_number(label)
    return plain(label) if number is None else number


def _read_stated(stated: str) -> dict[str | float, int]:
    given = {}
    for pair in filter(str.strip, re.split("[,;،\n]", stated)):
        label, _, meaning = (part.strip() for part in pair.partition("="))
        score = read_label(meaning)
        if score is None:
            raise Unsettled(
                f"“{pair.strip()}” is not clear. Write it as in {_EXAMPLE}.",
                "labels",
            )
        given[_same(label)] = sign(score)
    return given


def _number_meanings(numbers: dict[str, float], doubtful: list[str]) -> dict[str, int]:
    # A code for "missing", such as -99, is left out and says nothing about the scale.
    usual = {label: n for label, n in numbers.items() if n >= -WIDEST_SIGNED_SCALE}
    numbers = usual or numbers
    values = set(numbers.values())
    if min(values) < 0:
        return {label: sign(n) for label, n in numbers.items() if abs(n) <= WIDEST_SIGNED_SCALE}
    if doubtful:
        raise Unsettled(
            (f"“{doubtful[0][:30]}” is not a plain number. Explain the labels, as in {_EXAMPLE}."),
            "labels",
        )
    if values <= {0, 1}:
        return {label: POSITIVE if number else NEGATIVE for label, number in numbers.items()}
    if (min(values), max(values)) == (1, 5):  # stars
        return {label: sign(number - 3) for label, number in numbers.items()}
    if values in ({0, 4}, {0, 2, 4}, {0, 1, 2, 3, 4}):
        return {label: sign(number - 2) for label, number in numbers.items()}
    listed = ", ".join(f"{value:g}" for value in sorted(values)[:12])
    raise Unsettled(
        (
            f"The labels are {listed}, which people use in different ways. Say what each one "
            f"means, as in {_EXAMPLE}."
        ),
        "labels",
    )
