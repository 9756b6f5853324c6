"""From word vectors to scores, by ridge regression."""

import numpy as np
from numpy.typing import NDArray

from tarazu_core.meaning.vectors import Vectors

Estimates = NDArray[np.float32]

PENALTY = 3.0
POLAR_SHARE = 1 / 6  # of a language's common words, for one model


def first_estimates(
    examples: Vectors, scores: Estimates, common: Vectors, words: Vectors
) -> Estimates:
    """Estimates for `words` from examples in any language and on any scale around 0.

    The scale comes from the `common` words of the words' own language: the middle one gets 0,
    and a sixth of them get an estimate that does not round to 0.
    """
    centred = examples - examples.mean(axis=0)
    weights = _inverse(centred) @ (centred.T @ scores)
    usual = common @ weights
    middle = np.median(usual)
    spread = np.quantile(abs(usual - middle), 1 - POLAR_SHARE)
    return ((words @ weights - middle) * (0.5 / spread if spread else 0)).astype(np.float32)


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
