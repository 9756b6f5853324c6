"""How much each word weighs on a result: its uses × the gap between its score and its texts."""

from typing import NamedTuple

import numpy as np

from tarazu_core.scoring.matching import Matches
from tarazu_core.text.analysis import Floats, Ints, Mask

DOUBT = 20  # imagined uses that lean neither way, so that a rare word's lean stays near 0
FULL_SCALE = 2


class Weights(NamedTuple):
    uses: Floats
    lean: Floats  # what the labels of its texts suggest, on the scale of scores
    weight: Floats


def weigh(matches: Matches, scores: Floats, labels: Ints, seen: Mask) -> Weights:
    """One item for each of `matches.entry_ids`. Texts that are not `seen` play no part."""
    signed = matches.weight * seen[matches.text]
    sizes = np.abs(signed)
    label = labels[matches.text].astype(float)
    # Against the average word, or every word would lean to the class with more or longer texts.
    label -= (label * sizes).sum() / max(sizes.sum(), 1)
    uses = matches.entry_shares(matches.group_sums(sizes))
    lean = FULL_SCALE * matches.entry_shares(matches.group_sums(signed * label)) / (uses + DOUBT)
    return Weights(uses, lean, uses * np.abs(scores - lean))


def heaviest_first(weights: Weights) -> Ints:
    return np.lexsort((-weights.uses, -weights.weight))
