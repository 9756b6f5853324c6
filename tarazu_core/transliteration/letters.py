"""A small network that says which Urdu letters each Roman letter of a word may stand for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

REACH = 4  # letters seen on each side
WINDOW = 2 * REACH + 1
SYMBOLS = 27  # the edge of the word, then a to z
_EDGE = chr(ord("a") - 1)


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

    def read(self, words: Sequence[str]) -> NDArray[np.float32]:
        """For each letter of the words, one after another, the chance of each group."""
        inputs = windows(words)
        first, *later = self.layers
        signal = np.tile(first[-1], (len(inputs), 1))
        for column in inputs.T:
            signal += first[column]
        for layer in later:
            signal = np.maximum(signal, 0) @ layer[:-1] + layer[-1]
        odds = np.exp(signal - signal.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)
