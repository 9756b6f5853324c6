"""A small network that says which Urdu letters each Roman letter of a word may stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

REACH = 4  # letters seen on each side
WINDOW = 2 * REACH + 1
SYMBOLS = 27  # the edge of the word, then a to z
_EDGE = chr(ord("a") - 1)
_LEAST_CHANCE = 0.0005

# What one Roman letter may stand for (none, one or two Urdu letters), and the chance of each.
Readings = list[tuple[str, float]]


def windows(words: Sequence[str]) -> NDArray[np.intp]:
    """For each letter of words spelt in a to z, the network's inputs that it switches on."""
    gap = _EDGE * REACH
    line = np.frombuffer((gap + gap.join(words) + gap).encode(), np.uint8) - ord(_EDGE)
    around = sliding_window_view(line, WINDOW)
    return around[around[:, REACH] > 0] + SYMBOLS * np.arange(WINDOW)


@dataclass(frozen=True)
class LetterModel:
    groups: list[str]  # the Urdu letter group of each output
    layers: list[NDArray[np.float32]]  # each layer's weights, with its bias as the last row

    def read(self, words: Sequence[str]) -> Iterator[list[Readings]]:
        """For each word, the likely readings of each of its letters."""
        chances = self._chances(windows(words))
        letters, groups = np.nonzero(chances >= _LEAST_CHANCE)
        readings: list[Readings] = [[] for _ in range(len(chances))]
        for letter, group, chance in zip(
            letters.tolist(), groups.tolist(), chances[letters, groups].tolist(), strict=True
        ):
            readings[letter].append((self.groups[group], chance))
        start = 0
        for word in words:
            yield readings[start : start + len(word)]
            start += len(word)

    def _chances(self, inputs: NDArray[np.intp]) -> NDArray[np.float32]:
        first, *later = self.layers
        signal = sum((first[column] for column in inputs.T), first[-1])
        for layer in later:
            signal = np.maximum(signal, 0) @ layer[:-1] + layer[-1]
        odds = np.exp(signal - signal.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
