"""What the labels in a file mean. One that is not understood is reported, never guessed."""

import re
from collections import Counter

from tarazu_core.formats.headings import meaning_of, simple_name
from tarazu_core.formats.refusals import Unsettled
from tarazu_core.formats.values import (
    LABELS_EXAMPLE,
    as_stated,
    read_label,
    read_number,
    read_stated,
)
from tarazu_core.labels import NEGATIVE, POSITIVE
from tarazu_core.statistics.agreement import sign

WIDEST_SIGNED_SCALE = 10
_LABEL_WORDS = {
    *("label", "labels", "class", "target", "y", "gold", "is", "positive", "pos", "score"),
    *("rating", "star", "overall", "review", "user"),
}


def label_meanings(written: Counter[str], stated: str = "", column: str = "") -> dict[str, int]:
    """The class of each label that has one. `stated` is the user's, as in `1=neg, 2=pos`.

    `column` is the name of the labels' column, where nobody has said that it holds sentiment.
    """
    given = read_stated(stated)
    meanings = {label: sign(given[key]) for label in written if (key := as_stated(label)) in given}
    rest = [label for label in written if label not in meanings]
    meanings |= {label: found for label in rest if (found := class_of(label)) is not None}
    numbers = {label: number for label in rest if (number := read_number(label)) is not None}
    # A stray number among words is a fault, and once some numbers are stated no scale is assumed.
    mostly_numbers = 2 * sum(written[label] for label in numbers) > written.total()
    if mostly_numbers and not any(isinstance(label, float) for label in given):
        # An unreadable number, such as (1), may be the one that would have shown the scale.
        doubtful = [label for label in rest if label not in numbers and re.search(r"\d", label)]
        if min(numbers.values()) >= 0 and not _names_a_sentiment(column):
            raise Unsettled(
                f"The column “{column[:40]}” holds numbers, but is not known to be sentiment. Say "
                "what they mean, as in 0=negative, 1=positive, or choose another column of labels.",
                "labels",
            )
        meanings |= _number_meanings(numbers, doubtful)
    return meanings


def class_of(label: str) -> int | None:
    """A text may have several labels, as in `[positive, sport]` or doccano's `positive#sport`."""
    if not 0 < len(label) < 200:
        return None
    parts = re.split(r"[][#,{}]", label) if "#" in label or label[0] in "[{" else [label]
    scores = (read_label(part.strip(" \"'")) for part in parts)
    classes = {sign(score) for score in scores if score is not None}
    return classes.pop() if len(classes) == 1 else None


def _names_a_sentiment(column: str) -> bool:
    """Whether a higher number under this name is more positive: not so for `is_spam`."""
    words = set(re.findall(r"[^\W\d]+", simple_name(column)))
    is_plain = words <= _LABEL_WORDS or (len(words) == 1 and meaning_of(column) == "score")
    return is_plain or bool(words & {"sentiment", "polarity", "valence", "stars"})


def _number_meanings(numbers: dict[str, float], doubtful: list[str]) -> dict[str, int]:
    # A code for "missing", such as -99, is left out and says nothing about the scale.
    usual = {label: n for label, n in numbers.items() if n >= -WIDEST_SIGNED_SCALE}
    numbers = usual or numbers
    values = set(numbers.values())
    if min(values) < 0:
        return {label: sign(n) for label, n in numbers.items() if abs(n) <= WIDEST_SIGNED_SCALE}
    if doubtful:
        raise Unsettled(
            f"“{doubtful[0][:30]}” is not a plain number. Explain the labels, as in "
            f"{LABELS_EXAMPLE}.",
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
        f"The labels are {listed}, which people use in different ways. Say what each one "
        f"means, as in {LABELS_EXAMPLE}.",
        "labels",
    )
