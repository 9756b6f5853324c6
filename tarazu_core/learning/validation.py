"""Cross-validation: each tested text is labelled by a lexicon that was learned without it."""

import math

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from tarazu_core.learning.regression import Examples, learn_scores
from tarazu_core.learning.words import WordTable
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.metrics import Figures, measure
from tarazu_core.scoring.options import FOR_LEARNED
from tarazu_core.scoring.sampling import FOLDS
from tarazu_core.scoring.scoring import predict, text_totals
from tarazu_core.text.analysis import Floats, Ints

ENOUGH_TEXTS = 20_000  # on this many, the 95% interval of an accuracy is within ±0.7 points
_TFIDF_COST = 0.3
_NEWTON_STEPS = 4
_TEXTS_AT_ONCE = 5000


def cross_validate(
    table: WordTable, examples: Examples, most: int, progress: Progress = unwatched
) -> Figures:
    """A run's figures, for the suggestions as they are and as whole numbers."""
    labels, folds = examples.labels, examples.folds
    totals = np.zeros((2, len(labels)))
    predicted = np.zeros((2, len(labels)), np.int8)
    tested = _tested_folds(examples)
    for fold in tested:
        progress(fold / len(tested), "Testing the words on unseen texts")
        unseen = folds == fold
        learned = learn_scores(examples.only(~unseen), most)
        matches = table.match_only(learned.words.tolist())
        for row, scores in enumerate((learned.scaled, learned.folded)):
            by_word = np.zeros(len(table.listing.ids))
            by_word[learned.words] = scores
            sums = text_totals(matches, by_word[matches.entry_ids], FOR_LEARNED.method, len(labels))
            totals[row, unseen] = sums[unseen]
            predicted[row, unseen] = predict(sums, FOR_LEARNED, labels, folds)[unseen]
    unseen = np.isin(folds, tested)
    labels, totals, predicted = labels[unseen], totals[:, unseen], predicted[:, unseen]
    whole_numbers = float(np.mean(predicted[1] == labels))
    return measure(labels, predicted[0], totals[0]) | {"whole_number_accuracy": whole_numbers}


def tfidf_accuracy(examples: Examples, progress: Progress = unwatched) -> float:
    """The mark to beat: a classifier on runs of letters, with its own weights for each class."""
    texts, labels, classes = _tfidf(examples), examples.labels, np.unique(examples.labels)
    folds, right = _tested_folds(examples), np.zeros(len(labels), bool)
    for fold in folds:
        progress(fold / len(folds), "Testing a tf-idf classifier on the same texts")
        unseen = examples.folds == fold
        sides = [np.where(labels == label, 1, -1) * ~unseen for label in classes]
        if len(classes) == 2:
            margins = np.outer([-1, 1], _svm_margins(texts, sides[1]))
        else:
            margins = np.array([_svm_margins(texts, each) for each in sides])
        right |= unseen & (classes[margins.argmax(axis=0)] == labels)
    return float(right[np.isin(examples.folds, folds)].mean())


def _tested_folds(examples: Examples) -> range:
    """All ten, or in a large corpus as many as hold ENOUGH_TEXTS."""
    return range(min(FOLDS, math.ceil(FOLDS * ENOUGH_TEXTS / len(examples.labels))))


def _tfidf(examples: Examples) -> LinearOperator:
    """Text × run of letters, with 1 + log(count) × idf in rows of length 1, and a column of ones.

    That matrix is ten times the size of the table of words, so it is kept as a product, less what
    the logarithm takes from the counts above 1.
    """
    presence, runs = examples.presence, examples.letter_runs
    size, width = presence.shape[0], runs.shape[1]
    parts = [slice(start, start + _TEXTS_AT_ONCE) for start in range(0, size, _TEXTS_AT_ONCE)]
    texts_with = sum((presence[part] @ runs).getnnz(axis=0) for part in parts)
    idf = np.log((1 + size) / (1 + texts_with)) + 1
    squares, excesses = [], []
    for part in parts:
        counts = presence[part] @ runs
        logs = counts.copy()
        logs.data = 1 + np.log(counts.data)
        squares.append(logs.power(2) @ idf**2)
        excesses.append((counts - logs).copy())  # the copy frees the room of the zeros
    lengths = np.sqrt(np.concatenate(squares)).clip(min=1)
    excess = sparse.vstack(excesses, format="csr")

    def forward(weights: Floats) -> Floats:
        by_run = idf * weights[:-1]
        return (presence @ (runs @ by_run) - excess @ by_run) / lengths + weights[-1]

    def backward(values: Floats) -> Floats:
        by_text = values / lengths
        return np.append(idf * (by_text @ presence @ runs - by_text @ excess), values.sum())

    return LinearOperator((size, width + 1), forward, backward, dtype=float)


def _svm_margins(texts: LinearOperator, sides: Ints) -> Floats:
    """Fit a squared-hinge SVM on the texts whose side is not 0, by Newton's method.

    scikit-learn's LinearSVC fits the same model, but only on a matrix that is written out.
    """
    weights, margins = np.zeros(texts.shape[1]), np.zeros(len(sides))
    for _ in range(_NEWTON_STEPS):
        too_close = 2 * _TFIDF_COST * ((sides * margins < 1) & (sides != 0))
        slope = weights + texts.rmatvec(too_close * (margins - sides))
        curve = LinearOperator(
            (len(weights),) * 2,
            lambda step, cost=too_close: step + texts.rmatvec(cost * texts.matvec(step)),
            dtype=float,
        )
        weights -= cg(curve, slope, rtol=0.1)[0]
        margins = texts.matvec(weights)
    return margins
