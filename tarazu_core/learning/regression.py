"""One weight for each word, such that a text's sum orders it: negative, neutral, positive."""

import warnings
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from tarazu_core.formats.folding import Scale
from tarazu_core.labels import NEGATIVE, POSITIVE
from tarazu_core.scoring.thresholds import classify, fit_cutoffs
from tarazu_core.text.analysis import Floats, Ints, Mask

_TRIAL_FOLDS = 3  # of the texts given to learn from, kept back to choose the setting
_FULL_STRENGTH = 0.99  # the weight at this quantile becomes ±2
_CUT_FEATURE = 5.0  # large, so that the cuts between classes are hardly regularised
# Runs of letters in all the texts, once for each cut between classes. More take too much memory,
# and in so many texts the usual spellings of a word can be learned one by one.
_MOST_RUNS = 10_000_000
_FIVE_BANDS = Scale(0, 4)


class Hyperparameters(NamedTuple):
    cost: float  # of a misplaced text; smaller means stronger regularisation
    leaning_power: float  # how much less a word is regularised for telling the classes apart
    by_letters: bool  # whether "zabardast" lends weight to "zabrdast"


# For short texts of uneven spelling, for short texts, and for long ones.
SETTINGS = (
    Hyperparameters(0.03, 0.5, True),
    Hyperparameters(0.03, 1, False),
    Hyperparameters(0.003, 1, False),
)


@dataclass(frozen=True)
class Examples:
    presence: sparse.csr_matrix  # text × word
    letter_runs: sparse.csr_matrix  # word × run of letters
    labels: Ints
    folds: Ints

    def only(self, texts: Mask) -> "Examples":
        return Examples(
            self.presence[texts], self.letter_runs, self.labels[texts], self.folds[texts]
        )


class Learned(NamedTuple):
    words: Ints  # columns of the examples, the weightiest first
    weights: Floats

    @property
    def scaled(self) -> Floats:
        """On −2..+2."""
        full = np.quantile(np.abs(self.weights), _FULL_STRENGTH) if self.weights.any() else 1
        return np.clip(2 * self.weights / (full or np.abs(self.weights).max()), -2, 2)

    @property
    def folded(self) -> Ints:
        """In five equal bands, so that a word which hardly leans is suggested as 0."""
        return np.array([_FIVE_BANDS.fold(score + 2).folded for score in self.scaled.tolist()])


def learn_scores(examples: Examples, most: int) -> Learned:
    """Fit on all words, keep the `most` that weigh most, and fit again on those alone."""
    runs_in_texts = examples.presence.getnnz(axis=0) @ examples.letter_runs.getnnz(axis=1)
    has_room = runs_in_texts * (len(np.unique(examples.labels)) - 1) <= _MOST_RUNS
    affordable = [each for each in SETTINGS if has_room or not each.by_letters]
    setting = max(affordable, key=lambda setting: _try_out(examples, setting))
    learned = _fit(examples, setting)
    return _fit(examples, setting, learned.words[:most]) if len(learned.words) > most else learned


def _try_out(examples: Examples, setting: Hyperparameters) -> int:
    """How many of the texts kept back a setting gets right."""
    kept_back = np.isin(examples.folds, np.unique(examples.folds)[:_TRIAL_FOLDS])
    learned = _fit(examples.only(~kept_back), setting)
    totals = examples.presence[:, learned.words] @ learned.weights
    cutoffs = fit_cutoffs(totals[~kept_back], examples.labels[~kept_back])
    return int((classify(totals, cutoffs) == examples.labels)[kept_back].sum())


def _fit(examples: Examples, setting: Hyperparameters, words: Ints | None = None) -> Learned:
    texts_with = examples.presence.getnnz(axis=0)
    seen = np.flatnonzero(texts_with)
    if not len(seen):
        return Learned(seen, np.zeros(0))
    words = seen if words is None else words
    features = sparse.identity(len(words), format="csr")  # word × feature
    if setting.by_letters:
        features = sparse.hstack([features, normalize(examples.letter_runs[words])], format="csr")
    features = sparse.diags(_leaning(examples, seen)[words] ** setting.leaning_power) @ features

    texts = examples.presence[:, words] @ features
    weights = features @ _fit_ordinal(texts, examples.labels, setting.cost)
    order = np.argsort(-np.abs(weights) * np.sqrt(texts_with[words]), kind="stable")
    return Learned(words[order], weights[order])


def _leaning(examples: Examples, seen: Ints) -> Floats:
    """How unevenly each word falls between positive and negative texts, as in naive Bayes."""
    positive, negative = (
        examples.presence[examples.labels == label].getnnz(axis=0) + 1
        for label in (POSITIVE, NEGATIVE)
    )
    return np.abs(np.log(positive / positive[seen].sum() * negative[seen].sum() / negative))


def _fit_ordinal(texts: sparse.csr_matrix, labels: Ints, cost: float) -> Floats:
    """Each text is shown once for each cut between classes, and must fall on its own side."""
    cuts = np.unique(labels)[:-1]
    which_cut = sparse.kron(sparse.identity(len(cuts)), np.full((len(labels), 1), _CUT_FEATURE))
    rows = sparse.hstack([sparse.vstack([texts] * len(cuts)), which_cut.tocsr()], format="csr")
    above = np.concatenate([labels > cut for cut in cuts])
    machine = LinearSVC(C=cost, loss="hinge", tol=0.1, fit_intercept=False, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return machine.fit(rows, above).coef_[0, : texts.shape[1]]
