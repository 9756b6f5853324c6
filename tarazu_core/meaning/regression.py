"""From word vectors to scores, by ridge regression."""

import numpy as np
from numpy.typing import NDArray

from tarazu_core.meaning.vectors import Vectors

Estimates = NDArray[np.float32]

PENALTY = 5.0
POLAR_SHARE = 1 / 6  # of a language's common words, for one model
_ORDINARY = 2 / 3  # so many of the common words are not positive, and so many are not negative
_FAINT = 0.1  # what a difference among ordinary words counts for


def first_estimates(
    examples: Vectors, scores: Estimates, common: Vectors, words: Vectors
) -> Estimates:
    """Estimates for `words` from examples in any language and on any scale around 0.

    One regression says how positive a word is and another how negative, so that a word is not
    taken for positive because it is far from the negative ones. The `common` words of the words'
    own language set each side's 0, and the scale: a sixth of them do not round to 0.
    """
    centred = examples - examples.mean(axis=0)
    sides = np.stack([scores, -scores], axis=1).clip(min=0)
    weights = _inverse(centred) @ (centred.T @ sides)
    ordinary = np.quantile(common @ weights, _ORDINARY, axis=0)

    def polarity(vectors: Vectors) -> Estimates:
        excess = vectors @ weights - ordinary
        counted: Estimates = np.maximum(excess, _FAINT * excess)
        return counted[:, 0] - counted[:, 1]

    spread = np.quantile(abs(polarity(common)), 1 - POLAR_SHARE)
    return (polarity(words) * (0.5 / spread if spread else 0)).astype(np.float32)


def corrected(estimates: Estimates, words: Vectors, accepted: Estimates) -> Estimates:
    """The estimates after learning from their errors on the accepted scores (NaN: none).

    Each accepted word gets the estimate of the fit that leaves that word out.
    """
    known = ~np.isnan(accepted)
    if not known.any():
        return estimates
    vectors, errors = words[known], (accepted - estimates)[known]
    inverse = _inverse(vectors)
    corrections = words @ (inverse @ (vectors.T @ errors))
    leverage = np.vecdot(vectors @ inverse, vectors)
    corrections[known] = (corrections[known] - leverage * errors) / (1 - leverage)
    return estimates + corrections


def _inverse(vectors: Vectors) -> Vectors:
    penalised = vectors.T @ vectors + PENALTY * np.eye(vectors.shape[1])
    return np.linalg.inv(penalised).astype(np.float32)
