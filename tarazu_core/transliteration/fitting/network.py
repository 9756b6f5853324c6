"""Fitting the letter model on aligned words."""

import random
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from tarazu_core.transliteration.letters import SYMBOLS, WINDOW, LetterModel, windows

Aligned = tuple[str, list[str]]  # a Roman word, and the Urdu group of each of its letters
_HIDDEN = (256, 128)
# One pass over the words is made at each rate.
_LEARNING_RATES = (0.003, 0.003, 0.002, 0.002, 0.001, 0.001, 0.0005, 0.0003, 0.0001)
_LEAST_USES_OF_A_GROUP = 25
_CHAT_SHARE = 0.15


def fit_letters(words: Sequence[Aligned]) -> LetterModel:
    chance = random.Random(0)
    uses = Counter(group for _, groups in words for group in groups)
    words = [
        word for word in words if min(map(uses.__getitem__, word[1])) >= _LEAST_USES_OF_A_GROUP
    ]
    words += [_as_in_chat(word, chance) for word in words if chance.random() < _CHAT_SHARE]

    columns = windows([roman for roman, _ in words]).ravel()
    inputs = csr_matrix(
        (np.ones(len(columns), np.float32), columns, np.arange(0, len(columns) + 1, WINDOW)),
        shape=(len(columns) // WINDOW, WINDOW * SYMBOLS),
    )
    names, outputs = np.unique([g for _, groups in words for g in groups], return_inverse=True)
    network = MLPClassifier(_HIDDEN, batch_size=512, random_state=np.random.RandomState(0))
    for rate in _LEARNING_RATES:
        # Each call to `fit` goes on from the last one's weights, with a new optimiser.
        network.set_params(learning_rate_init=rate, warm_start=True, max_iter=1)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(inputs, outputs)
    layers = [np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)]
    return LetterModel(names.tolist(), layers)


def _as_in_chat(word: Aligned, chance: random.Random) -> Aligned:
    """The word as typed in haste: "zabardast" as "zbrdst", and "karte" as "krty"."""
    first, *rest = zip(*word, strict=True)
    kept = [first] + [
        (letter, group)
        for letter, group in rest
        if group or letter not in "aeiou" or chance.random() < 0.25
    ]
    if kept[-1] == ("e", "ے"):
        kept[-1] = ("y", "ے")
    return "".join(letter for letter, _ in kept), [group for _, group in kept]
