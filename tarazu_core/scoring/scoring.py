"""From matches and scores to each text's total and label."""

import numpy as np

from tarazu_core.scoring.matching import Found, Matches
from tarazu_core.scoring.options import ALGORITHM_1, TPW_TNW, Options
from tarazu_core.scoring.thresholds import Cutoffs, classify, classify_by_fold, two_way
from tarazu_core.text.analysis import Floats, Ints, sums_by

DECIMALS = 9  # so that 0.1 + 0.2 − 0.3 is a tie


def values_of(means: Floats, method: str) -> Floats:
    """What a word with each mean score adds. Adding signs gives tpw − tnw."""
    means = means.round(DECIMALS)
    return np.sign(means) if method == TPW_TNW else means


def word_values(matches: Matches, scores: Floats, method: str) -> Floats:
    """What one use of each group adds."""
    return values_of(matches.group_means(scores), method)


def add_up(matches: Matches | Found, values: Floats, texts: int) -> Floats:
    """Each text's total, from what one use of each group adds."""
    added = values[matches.group] * matches.weight
    return sums_by(matches.text, added, texts).round(DECIMALS) + 0.0  # never −0


def add_up_one(groups: list[int], values: Floats) -> float:
    """As `add_up` for one text with no weights: in the same order, and rounded as NumPy rounds."""
    total = 0.0
    for group in groups:
        total += values.item(group)
    return round(total * 10**DECIMALS) / 10**DECIMALS


def text_totals(matches: Matches, scores: Floats, method: str, texts: int) -> Floats:
    """`scores` has one item for each of `matches.entry_ids`."""
    return add_up(matches, word_values(matches, scores, method), texts)


def cutoffs_of(options: Options) -> Cutoffs:
    """The fixed ones. Without them, Algorithm 1 calls a total of 0 positive, the others neutral."""
    if options.cutoffs:
        return Cutoffs(*options.cutoffs)
    return two_way(0) if options.method == ALGORITHM_1 else Cutoffs(0, 0)


def predict(totals: Floats, options: Options, labels: Ints, folds: Ints) -> Ints:
    """Label a corpus's texts. Only a fitted threshold looks at labels, those of other folds."""
    if options.fit_threshold:
        return classify_by_fold(totals, labels, folds)
    return classify(totals, cutoffs_of(options))
