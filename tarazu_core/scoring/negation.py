"""Negators and intensifiers, which neither paper handles."""

import numpy as np

from tarazu_core.languages import Language
from tarazu_core.scoring.stream import Stream
from tarazu_core.text.analysis import Ints, Mask

REACH_BACK = 2  # اچھا آدمی نہیں
REACH_FORWARD = 3  # not a very good
STRENGTH = 2


def negation_weights(
    stream: Stream, first: Ints, last: Ints, in_phrase: Mask, language: Language
) -> Ints:
    """What to multiply each match by. It covers the words `first` to `last` of the stream.

    Negators and intensifiers act on their neighbours and have no score of their own, unless they
    are part of a longer entry.
    """
    negators = stream.among(language.negators) & ~in_phrase
    intensifiers = stream.among(language.intensifiers) & ~in_phrase
    clause = stream.clause + stream.among(language.contrasts).cumsum()

    def found_beside(marked: Mask, word: Ints, step: int) -> Mask:
        other = np.clip(word + step, 0, len(stream) - 1)
        return marked[other] & (other == word + step) & (clause[other] == clause[word])

    if language.negator_follows:
        flips = [found_beside(negators, last, step + 1) for step in range(REACH_BACK)]
    else:
        flips = [found_beside(negators, first, -step - 1) for step in range(REACH_FORWARD)]
    weights = np.where(np.logical_xor.reduce(flips), -1, 1).astype(np.int8)
    weights[found_beside(intensifiers, first, -1)] *= STRENGTH
    weights[(negators | intensifiers)[first]] = 0
    return weights
