"""Choosing texts: seeded samples, folds for cross-validation, and the part that is held out."""

import numpy as np

from tarazu_core.text.analysis import Ints, Mask

FOLDS = 10
HELD_OUT_FOLDS = 2
FEWEST_HELD_OUT = 30  # with fewer texts, the 95% interval is some 40 points wide


def stratified_sample(labels: Ints, size: int, seed: int) -> Ints:
    """Positions of `size` texts drawn at random, with the labels in their proportions."""
    if size >= len(labels):
        return np.arange(len(labels))
    classes, counts = np.unique(labels, return_counts=True)
    quotas, remainders = np.divmod(counts * size, len(labels))
    quotas[np.argsort(-remainders, kind="stable")[: size - quotas.sum()]] += 1
    random = _frozen_random(seed)
    drawn = [
        random.permutation(np.flatnonzero(labels == label))[:quota]
        for label, quota in zip(classes, quotas, strict=True)
    ]
    return np.sort(np.concatenate(drawn))


def assign_folds(labels: Ints, first_copies: Ints) -> Ints:
    """Each text's fold, balanced by label. A repeated text goes where its first copy goes."""
    originals = _frozen_random(0).permutation(np.unique(first_copies))
    by_label = originals[np.argsort(labels[originals], kind="stable")]
    folds = np.zeros(len(labels), np.int8)
    folds[by_label] = np.arange(len(by_label)) % FOLDS
    return folds[first_copies]


def held_out(folds: Ints) -> Mask:
    """The fifth of a corpus that plays no part in choosing words for review."""
    return folds >= FOLDS - HELD_OUT_FOLDS


def _frozen_random(seed: int) -> np.random.RandomState:
    # Unlike default_rng, this gives the same draws in every version of NumPy.
    return np.random.RandomState(seed)
