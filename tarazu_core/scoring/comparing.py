"""Whether a difference in accuracy or macro F1 could be chance, and how alike two lexicons are."""

from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean

import numpy as np

from tarazu_core.labels import NAMES, NEGATIVE
from tarazu_core.scoring.lookup import ScoredEntries, form_of
from tarazu_core.scoring.metrics import Figures, paired_test, share
from tarazu_core.scoring.scoring import DECIMALS
from tarazu_core.text.analysis import Floats, Ints

SIGNIFICANCE = 0.05
RESAMPLES, SHUFFLES = 2000, 9999
FEWEST_CORRELATED = 3
_CLASSES = len(NAMES)


def macro_f1_interval(confusion: Mapping[str, Mapping[str, int]]) -> list[float]:
    """The 95% percentile interval over texts drawn again with replacement."""
    counts = np.array([[confusion[row][each] for each in NAMES.values()] for row in NAMES.values()])
    size = counts.sum()
    drawn = np.random.default_rng(0).multinomial(size, counts.ravel() / size, RESAMPLES)
    scores = _macro_f1(drawn.reshape(-1, _CLASSES, _CLASSES))
    return np.percentile(scores, [2.5, 97.5]).tolist()


def compare_predictions(labels: Ints, first: Ints, second: Ints) -> Figures:
    """A paired test for each measure. `p` and `significant` are accuracy's."""
    test = paired_test(first == labels, second == labels)
    places = np.ravel_multi_index(np.array([labels, first, second], int) - NEGATIVE, [_CLASSES] * 3)
    joint = np.bincount(places, minlength=_CLASSES**3).reshape([_CLASSES] * 3)
    ours, theirs, p = _macro_f1_test(joint) if len(labels) else (None, None, 1.0)
    return test | {
        "significant": test["p"] < SIGNIFICANCE,
        "macro_f1_first": ours,
        "macro_f1_second": theirs,
        "macro_f1_p": p,
    }


def _macro_f1_test(joint: Ints) -> tuple[float, float, float]:
    """A permutation test, which swaps each text's two answers at random.

    `joint` counts the texts by label, first answer and second answer.
    """
    ours, theirs = joint.sum(2), joint.sum(1)
    shuffled, random = np.tile(ours, (SHUFFLES, 1, 1)), np.random.default_rng(0)
    for low, high in zip(*np.triu_indices(_CLASSES, 1), strict=True):
        differing = joint[:, low, high] + joint[:, high, low]
        moved = random.binomial(differing[:, None], 0.5, (_CLASSES, SHUFFLES)).T
        shuffled[:, :, low] += moved - joint[:, low, high]
        shuffled[:, :, high] -= moved - joint[:, low, high]
    first, second = float(_macro_f1(ours)), float(_macro_f1(theirs))
    gaps = np.abs(_macro_f1(shuffled) - _macro_f1(ours + theirs - shuffled))
    as_wide = int((gaps >= abs(first - second) - 1e-12).sum())
    return first, second, (as_wide + 1) / (SHUFFLES + 1)


def _macro_f1(confusions: Ints) -> Floats:
    """Of each matrix in the last two axes, over the classes that have texts."""
    support, called = np.einsum("...ij->...i", confusions), np.einsum("...ij->...j", confusions)
    f1 = 2 * np.einsum("...ii->...i", confusions) / np.maximum(support + called, 1)
    return f1.sum(-1) / (support > 0).sum(-1)


def word_scores(scored: ScoredEntries) -> dict[str, float]:
    """Each word's score by its match key: the mean over its senses and parts of speech."""
    by_word = defaultdict(list)
    for key, score in zip(scored.listing.keys, scored.scores.tolist(), strict=True):
        by_word[form_of(key)].append(score)
    return {word: round(fmean(scores), DECIMALS) for word, scores in by_word.items()}


def overlap(first: Mapping[str, float], second: Mapping[str, float]) -> Figures:
    """The words that both lexicons score, and how well those scores agree."""
    shared = [word for word in first if word in second]
    ours, theirs = (np.array([each[word] for word in shared]) for each in (first, second))
    product = ours * theirs
    return {
        "shared": len(shared),
        "jaccard": share(len(shared), len(first) + len(second) - len(shared)),
        "polar_in_both": int((product != 0).sum()),
        "same_sign": share((product > 0).sum(), (product != 0).sum()),
        "pearson": _correlation(ours, theirs),
        "spearman": _correlation(_ranks(ours), _ranks(theirs)),
    }


def _correlation(first: Floats, second: Floats) -> float | None:
    if len(first) < FEWEST_CORRELATED or not (np.ptp(first) and np.ptp(second)):
        return None
    return float(np.corrcoef(first, second)[0, 1])


def _ranks(values: Floats) -> Floats:
    """Equal values share their mean rank. SciPy has this, and takes a second to import."""
    _distinct, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[places]
