"""The pairs of neighbouring words that occur together far more often than by chance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

LEAST_COUNT = 3
MOST_PAIRS = 2_000_000  # beyond this the rarest are forgotten, so that memory stays flat

Numbers = NDArray[np.int64]


class Pairs:
    """Counts neighbours among words numbered from 1; 0 is any token that is not a word."""

    def __init__(self, frequencies: Sequence[int]) -> None:
        self.frequencies = np.array([0, *frequencies], dtype=np.float64)
        self.base = len(self.frequencies)
        self.codes: Numbers = np.empty(0, np.int64)
        self.counts: Numbers = np.empty(0, np.int64)
        self.waiting: list[Numbers] = []

    def add(self, numbers: Sequence[int]) -> None:
        words = np.array(numbers, dtype=np.int64)
        left, right = words[:-1], words[1:]
        self.waiting.append((left * self.base + right)[(left > 0) & (right > 0)])
        if sum(map(len, self.waiting)) > MOST_PAIRS:
            self._merge()

    def _merge(self) -> None:
        new, new_counts = np.unique(
            np.concatenate([self.codes[:0], *self.waiting]), return_counts=True
        )
        codes, places = np.unique(np.concatenate([self.codes, new]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([self.counts, new_counts])).astype(np.int64)
        floor = np.partition(counts, -MOST_PAIRS)[-MOST_PAIRS] if len(codes) > MOST_PAIRS else 0
        self.codes, self.counts, self.waiting = codes[counts > floor], counts[counts > floor], []

    def strongest(self, how_many: int, tokens: int) -> list[tuple[int, int, int]]:
        """Both words and the count of each pair, by Dunning's log-likelihood ratio."""
        self._merge()
        common = self.counts >= LEAST_COUNT
        both, (left, right) = self.counts[common], np.divmod(self.codes[common], self.base)
        first, second = self.frequencies[left], self.frequencies[right]
        observed = np.array([both, first - both, second - both, tokens - first - second + both])
        rows = np.array([first, first, tokens - first, tokens - first])
        expected = rows * np.array([second, tokens - second] * 2) / tokens
        ratio = np.divide(
            observed, expected, out=np.ones_like(expected), where=(observed > 0) & (expected > 0)
        )
        strength = (observed * np.log(ratio)).sum(axis=0)
        order = np.argsort(-strength, kind="stable")
        order = order[(both > expected[0])[order]][:how_many]
        return list(zip(*(part[order].tolist() for part in (left, right, both)), strict=True))
