"""Numbers and sentiment labels as people type them."""

import math
import re
import unicodedata
from functools import lru_cache

from tarazu_core.formats.refusals import Unsettled
from tarazu_core.languages import get_language

LABELS_EXAMPLE = "0=negative, 1=neutral, 2=positive"

_MARKS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys(",\u066b", ".")
    | dict.fromkeys("\u200b\u200e\u200f\u061c\ufeff\u202a\u202b\u202c\u202d\u202e")
    | dict.fromkeys("\u2066\u2067\u2068\u2069")
)
_NUMBER = re.compile(r"[-+]? ?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?")
_SIGN_LAST = re.compile(r"([\d.]+)([-+])")  # how a signed number is typed right to left
_GROUPED = re.compile(r"(?!0)\d{1,3}(?:([,.'\s\u066c])\d{2,3})?(?:[,.'\s\u066c]\d{3})+")
_LONGEST_KEYWORD = 1000  # a longer cell is no keyword and no number, and is not normalised
_LARGEST_COUNT = 2**63 - 1
_MISSING = {"", "-", "--", "—", "–", "?", "na", "n/a", "#n/a", "nan", "null", "none"}
_LABELS = {
    label: score
    for score, labels in {
        2: "very positive, strongly positive, strong positive, strongpos, ++, بہت مثبت",
        1: "positive, pos, p, +, +ve, weakpos, weakly positive, weak positive, compound pos, "
        "pstv, positiv, positif, positivo, مثبت, ایجابی",
        0: "neutral, neu, neut, o, objective, neutre, netral, غیر جانبدار, غیرجانبدار, معتدل, "
        "خنثی, محاید",
        -1: "negative, neg, n, -ve, weakneg, weakly negative, weak negative, compound neg, "
        "ngtv, negativ, negatif, negativo, منفی, سلبی",
        -2: "very negative, strongly negative, strong negative, strongneg, بہت منفی",
    }.items()
    for label in labels.split(", ")
}


def plain(text: str) -> str:
    """A keyword without its case, accents, letter variants and final full stop."""
    return get_language("ur").key(text[:_LONGEST_KEYWORD].replace("_", " ")).rstrip(".:۔ ")


def read_number(text: str) -> float | None:
    """`+2`, `−2`, `2-`, `0,5` or `۲`; None for anything else. A comma is a decimal mark."""
    if not 0 < len(text) <= _LONGEST_KEYWORD:
        return None
    if not _NUMBER.fullmatch(text):
        text = unicodedata.normalize("NFKC", text).translate(_MARKS).strip().removeprefix("'")
        if sign_last := _SIGN_LAST.fullmatch(text):
            text = sign_last[2] + sign_last[1]
        if not _NUMBER.fullmatch(text):
            return None
    number = float(text.replace(" ", "")) + 0.0  # adding zero turns −0 into 0
    return number if math.isfinite(number) else None


def read_count(text: str) -> int | None:
    """A whole number from 0 up, perhaps with marks between its thousands, as in `12,345`."""
    if len(text) > _LONGEST_KEYWORD:
        return None
    number = read_number(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)
    if number is None or not number.is_integer() or not 0 <= number < _LARGEST_COUNT:
        return None
    return int(number)


def read_label(text: str) -> int | None:
    """+1 for `positive`, `POS` or `مثبت`, and so on from −2 to +2; None for anything else."""
    return _label(text) if len(text) < 30 else None


@lru_cache(maxsize=1024)
def _label(text: str) -> int | None:
    return _LABELS.get(plain(text))


def is_score(text: str) -> bool:
    """Whether it is a number or a label."""
    return read_number(text) is not None or read_label(text) is not None


def is_missing(text: str) -> bool:
    """Whether a cell that should hold a number says that there is none. Never ask it of a word."""
    return text.lower() in _MISSING


def as_stated(label: str) -> str | float:
    """A label as `read_stated` keys it, so that `1`, `1.0` and `۱` are one label."""
    number = read_number(label)
    return plain(label) if number is None else number


def read_stated(stated: str) -> dict[str | float, int]:
    """What the user says that a file's labels mean, as in `0=negative, 1=positive`."""
    given = {}
    for pair in filter(str.strip, re.split("[,;،\n]", stated)):
        label, _, meaning = (part.strip() for part in pair.partition("="))
        score = read_label(meaning)
        if score is None:
            message = f"“{pair.strip()}” is not clear. Write it as in {LABELS_EXAMPLE}."
            raise Unsettled(message, "labels")
        given[as_stated(label)] = score
    return given
