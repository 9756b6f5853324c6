"""What a column's scores mean. A scale that the file cannot settle is asked for."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lexicon_app.formats.folding import OWN_SCALE, Scale, centred_scale
from lexicon_app.formats.refusals import Unsettled
from lexicon_app.formats.values import is_missing, plain, read_label, read_number

SIGNS = {"": 0, "positive": 1, "negative": -1}
_MIXED = ("both", "mixed", "ambiguous")  # a judgement, but not a score


class Score(NamedTuple):
    raw: float | None = None
    scaled: float | None = None
    folded: int | None = None
    fault: str = ""


def read_scores(
    cells: Counter[str], scale: Scale | None, sign: int
) -> tuple[dict[str, Score], Scale | None]:
    """The meaning of each different cell, and the scale of the numbers among them."""
    numbers = {cell: number for cell in cells if (number := read_number(cell)) is not None}
    if sign:
        numbers, scale = _signed(numbers, scale, sign)
    if numbers and scale is None:
        counts: Counter[float] = Counter()
        for cell, number in numbers.items():
            counts[number] += cells[cell]
        scale = _found_scale(counts, is_signed=bool(sign))
    return {cell: _score(cell, numbers.get(cell), scale, sign) for cell in cells}, scale


def _score(cell: str, number: float | None, scale: Scale | None, sign: int) -> Score:
    if number is not None and scale is not None:
        if number not in scale:
            return Score(fault=f"The score {cell[:40]} is outside the scale {scale}.")
        return Score(number, *scale.fold(number))
    label = read_label(cell)
    if label is None and is_missing(cell) and sign:
        label = sign
    if label and label * sign < 0:
        return Score(fault=f"“{cell}” contradicts the polarity given for the file.")
    if label is not None:
        return Score(label, *OWN_SCALE.fold(label))
    if is_missing(cell) or plain(cell) in _MIXED:
        return Score()
    return Score(fault=f"“{cell[:40]}” is not a score.")


def _signed(
    numbers: dict[str, float], scale: Scale | None, sign: int
) -> tuple[dict[str, float], Scale | None]:
    """In a file of one polarity, the numbers are strengths."""
    lowest, highest = min(numbers.values(), default=0), max(numbers.values(), default=0)
    if lowest < 0 and (highest > 0 or sign > 0):
        raise Unsettled(
            f"The scores run from {lowest:g} to {highest:g}, so they have their own signs. "
            "Give no polarity for this file.",
            "polarity",
        )
    if scale:
        largest = max(abs(scale.low), abs(scale.high))
        scale = Scale(-largest, largest)
    return {cell: sign * abs(number) + 0.0 for cell, number in numbers.items()}, scale


def _found_scale(counts: Mapping[float, int], *, is_signed: bool) -> Scale:
    scale = centred_scale(counts)
    if set(counts) <= {-2, -1, 0, 1, 2}:
        return scale
    lowest, highest, total = min(counts), max(counts), sum(counts.values())
    negatives = sum(count for number, count in counts.items() if number < 0)
    # A rating scale may hold a few −1s that stand for "no answer".
    lopsided = highest > 2 and -3 * lowest <= highest and negatives < total / 10
    if not is_signed and (lowest >= 0 or lopsided):
        raise Unsettled(
            f"The scores run from {lowest:g} to {highest:g}, which does not show where neutral is. "
            "Give the scale: 1:9, say, for ratings with 5 as neutral, or -5:5 if 0 is neutral. "
            "If the numbers are counts, choose them as the frequency instead.",
            "scale",
        )
    _check_no_stray(counts, total)
    return scale


def _check_no_stray(counts: Mapping[float, int], total: int) -> None:
    """One slip, such as 22 for 2, would stretch the scale and weaken every other score."""
    ordered = sorted(counts, key=abs, reverse=True)
    strays = 0
    for place, stray in enumerate(ordered[:-1]):
        strays += counts[stray]
        if strays > max(1, total / 100):
            return
        rest = max(1, abs(ordered[place + 1]))
        if abs(stray) >= 2 * rest and (total >= 30 or abs(stray) > max(10, 5 * rest)):
            raise Unsettled(
                f"The score {stray:g} lies far outside the others, which stay within ±{rest:g}. "
                "Give the scale; rows outside it are then rejected and listed.",
                "scale",
            )
