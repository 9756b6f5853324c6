"""Lists of lists that are held flat in arrays."""

from collections.abc import Sequence

import numpy as np


def starts_of(sizes: np.ndarray | Sequence[int]) -> np.ndarray:
    """Where each list begins, and then where the last one ends: [2, 3] gives [0, 2, 5]."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=starts[1:])
    return starts


def ranges(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges one after another: starts [5, 1] and sizes [2, 3] give [5, 6, 1, 2, 3]."""
    placed = starts_of(sizes)
    return np.repeat(starts - placed[:-1], sizes) + np.arange(placed[-1])


def owners(starts: np.ndarray) -> np.ndarray:
    """Which list each item is in: [0, 2, 5] gives [0, 0, 1, 1, 1]."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))


def distinct(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with its inverse, but with no sorting. The codes are small and not negative."""
    seen = np.zeros(codes.max(initial=0) + 1, bool)
    seen[codes] = True
    return np.flatnonzero(seen), (np.cumsum(seen, dtype=np.int32) - 1)[codes]
