"""What a column's scores mean. A scale that the file cannot settle is asked for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from tarazu_core.formats.folding import OWN_SCALE, Scale, centred_scale
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.rows import Row
from tarazu_core.formats.values import (
    LABELS_EXAMPLE,
    as_stated,
    is_missing,
    plain,
    read_label,
    read_number,
    read_stated,
)

SIGNS = {"": 0, "positive": 1, "negative": -1}
_DASHES = ("-", "−", "–", "--")
_MIXED = ("both", "mixed", "ambiguous")  # a judgement, but not a score


class Score(NamedTuple):
    raw: float | None = None
    scaled: float | None = None
    folded: int | None = None
    fault: str = ""


def read_scores(
    rows: Sequence[Row],
    column: int | None,
    scale: Scale | None,
    sign: int,
    *,
    labels: str = "",
    is_class: bool = False,
    is_own: bool = False,
) -> tuple[dict[str, Score], Scale | None]:
    """The meaning of each different cell, and the scale of the numbers among them.

    `is_class` says that the column is named as classes are, and `is_own` that its 0 is neutral.
    """
    cells = Counter("" if column is None else row.cells[column] for row in rows)
    if stated := read_stated(labels):
        return {cell: _stated_score(cell, stated) for cell in cells}, None
    numbers = {cell: number for cell in cells if (number := read_number(cell)) is not None}
    if sign:
        numbers, scale = _signed(numbers, scale, sign)
    if numbers and scale is None:
        counts: Counter[float] = Counter()
        for cell, number in numbers.items():
            counts[number] += cells[cell]
        if not sign and _could_be_ratings(counts):
            raise _ask_for_scale(counts, cells.keys() - numbers.keys())
        is_signed = sign or is_own or any(cell.startswith("+") for cell in numbers)
        if not is_signed and _could_be_classes(set(counts), is_class):
            listed = ", ".join(f"{number:g}" for number in sorted(counts))
            raise Unsettled(
                f"The only scores are {listed}, which may be numbers of classes. If the lowest is "
                f"negative, give the scale {min(counts):g}:{max(counts):g}, or say what the labels "
                f"mean, as in {LABELS_EXAMPLE}. If they are scores from −2 to +2, "
                "give the scale -2:2.",
                "scale",
            )
        if stray := _stray(counts):
            line = next(line for line, row in rows if numbers.get(row[column or 0]) == stray)
            raise Unsettled(
                f"The score {stray:g} on line {line} lies outside the range of the others. "
                "Give the scale; rows outside it are then rejected and listed.",
                "scale",
            )
        scale = centred_scale(counts)
    scores = {cell: _score(cell, numbers.get(cell), scale, sign) for cell in cells}
    if "+" in cells or "++" in cells:  # beside a plus, a dash is not an empty cell
        scores |= {dash: Score(-len(dash), *OWN_SCALE.fold(-len(dash))) for dash in _DASHES}
    return scores, scale


def _stated_score(cell: str, stated: dict[str | float, int]) -> Score:
    if (label := stated.get(as_stated(cell))) is not None:
        return Score(label, *OWN_SCALE.fold(label))
    return _score(cell, None, None, 0)


def _could_be_classes(numbers: set[float], is_class: bool) -> bool:
    return len(numbers) > 1 and numbers <= {0, 1, 2} and (0 in numbers or is_class)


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


def _could_be_ratings(counts: Counter[float]) -> bool:
    if set(counts) <= {-2, -1, 0, 1, 2}:
        return False
    lowest, highest = min(counts), max(counts)
    negatives = sum(count for number, count in counts.items() if number < 0)
    # A rating scale may hold a few −1s that stand for "no answer".
    is_lopsided = highest > 2 and -3 * lowest <= highest and negatives < counts.total() / 10
    return lowest >= 0 or is_lopsided


def _ask_for_scale(counts: Counter[float], other_cells: Iterable[str]) -> Unsettled:
    unread = sorted(cell for cell in other_cells if _score(cell, None, None, 0).fault)
    message = (
        f"The scores run from {min(counts):g} to {max(counts):g}, which does not show where "
        "neutral is. Give the scale: 1:9, say, for ratings with 5 as neutral, or -5:5 if 0 is "
        "neutral. If the numbers are counts, choose them as the frequency instead."
    )
    if unread:
        message = f"“{unread[0][:40]}” is not a number." + " " + message
    return Unsettled(message, "scale")


def _stray(counts: Counter[float]) -> float | None:
    """One slip, such as 22 for 2, would stretch the scale and weaken every other score."""
    total, strays = counts.total(), 0
    for number, next_largest in pairwise(sorted(counts, key=abs, reverse=True)):
        strays += counts[number]
        if strays > max(1, total / 100):
            break
        rest = max(1, abs(next_largest))
        # The scale ends at a whole number, so 1.2 among scores up to 1 would double it too.
        is_far = abs(number) > max(2, 1.9 * rest) or (rest == 1 < abs(number) < 2)
        if is_far and (total >= 30 or abs(number) > max(10, 5 * rest)):
            return number
    return None
