"""Cross-validation: every text is labelled by a lexicon that was learned without it."""

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

from tarazu_core.learning.regression import Examples, learn_scores
from tarazu_core.learning.words import WordTable
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.metrics import Figures, measure
from tarazu_core.scoring.options import FOR_LEARNED
from tarazu_core.scoring.sampling import FOLDS
from tarazu_core.scoring.scoring import predict, text_totals

_TFIDF_COST = 0.3


def cross_validate(
    table: WordTable, examples: Examples, most: int, progress: Progress = unwatched
) -> Figures:
    """A run's figures, for the suggestions as they are and as whole numbers."""
    labels, folds = examples.labels, examples.folds
    totals = np.zeros((2, len(labels)))
    predicted = np.zeros((2, len(labels)), np.int8)
    for fold in range(FOLDS):
        progress(fold / FOLDS, "Testing the words on unseen texts")
        unseen = folds == fold
        learned = learn_scores(examples.only(~unseen), most)
        matches = table.match_only(learned.words.tolist())
        for row, scores in enumerate((learned.scaled, learned.folded)):
            by_word = np.zeros(len(table.listing.ids))
            by_word[learned.words] = scores
            sums = text_totals(matches, by_word[matches.entry_ids], FOR_LEARNED.method, len(labels))
            totals[row, unseen] = sums[unseen]
            predicted[row, unseen] = predict(sums, FOR_LEARNED, labels, folds)[unseen]
    whole_numbers = float(np.mean(predicted[1] == labels))
    return measure(labels, predicted[0], totals[0]) | {"whole_number_accuracy": whole_numbers}


def tfidf_accuracy(examples: Examples, progress: Progress = unwatched) -> float:
    """The mark to beat: a classifier on runs of letters, with its own weights for each class."""
    counts, labels = examples.presence @ examples.letter_runs, examples.labels
    right = 0
    for fold in range(FOLDS):
        progress(fold / FOLDS, "Testing a tf-idf classifier on the same texts")
        unseen = examples.folds == fold
        texts = TfidfTransformer(sublinear_tf=True).fit(counts[~unseen]).transform(counts)
        classifier = LinearSVC(C=_TFIDF_COST, tol=0.1, dual=True, random_state=0)
        classifier.fit(texts[~unseen], labels[~unseen])
        right += int((classifier.predict(texts[unseen]) == labels[unseen]).sum())
    return right / len(labels)
