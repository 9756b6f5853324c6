"""From a text's total to its label, by a method's own cut-offs or by fitted ones."""

from typing import NamedTuple

import numpy as np

from tarazu_core.labels import NAMES, NEGATIVE, NEUTRAL, POSITIVE
from tarazu_core.text.analysis import Floats, Ints


class Cutoffs(NamedTuple):
    """A total under `low` is negative; else one over `high` is positive; the rest are neutral."""

    low: float
    high: float


def two_way(cut: float) -> Cutoffs:
    """Cut-offs that leave nothing neutral: a total of `cut` or more is positive."""
    return Cutoffs(cut, cut - 1)


def classify(totals: Floats, cutoffs: Cutoffs) -> Ints:
    above_low = np.where(totals > cutoffs.high, POSITIVE, NEUTRAL)
    return np.where(totals < cutoffs.low, NEGATIVE, above_low).astype(np.int8)


def classify_one(total: float, cutoffs: Cutoffs) -> int:
    return NEGATIVE if total < cutoffs.low else POSITIVE if total > cutoffs.high else NEUTRAL


def fit_cutoffs(totals: Floats, labels: Ints) -> Cutoffs:
    """The cut-offs that get most of these texts right."""
    levels, level_of = np.unique(totals, return_inverse=True)
    return _best_cutoffs(levels, _tally(level_of, labels, len(levels)))


def classify_by_fold(totals: Floats, labels: Ints, folds: Ints) -> Ints:
    """Label each text by cut-offs fitted on the other folds, so that none is judged by itself."""
    levels, level_of = np.unique(totals, return_inverse=True)
    everything = _tally(level_of, labels, len(levels))
    predicted = np.zeros(len(totals), np.int8)
    for fold in np.unique(folds):
        inside = folds == fold
        others = everything - _tally(level_of[inside], labels[inside], len(levels))
        predicted[inside] = classify(totals[inside], _best_cutoffs(levels, others))
    return predicted


def _tally(level_of: Ints, labels: Ints, size: int) -> Ints:
    return np.array([np.bincount(level_of[labels == label], minlength=size) for label in NAMES])


def _best_cutoffs(levels: Floats, tally: Ints) -> Cutoffs:
    seen = tally.any(axis=0)
    if not seen.any():
        return Cutoffs(0, 0)
    levels = levels[seen]
    cuts = np.concatenate(([levels[0] - 1], (levels[:-1] + levels[1:]) / 2, [levels[-1] + 1]))
    # How many texts of each label lie under each cut.
    negative, neutral, positive = np.pad(tally[:, seen].cumsum(axis=1), ((0, 0), (1, 0)))
    if not neutral[-1]:
        return two_way(float(cuts[np.argmax(negative - positive)]))
    gain_of_low = negative - neutral
    high = int(np.argmax(np.maximum.accumulate(gain_of_low) + neutral - positive))
    low = int(np.argmax(gain_of_low[: high + 1]))
    return Cutoffs(float(cuts[low]), float(cuts[high]))
