from itertools import product

import numpy as np
import pytest
from scipy import stats

from tarazu_core.scoring.comparing import compare_predictions, macro_f1_interval, overlap
from tarazu_core.scoring.metrics import measure


def macro_f1(labels, predicted):
    return measure(labels, predicted, predicted)["macro_f1"]


def test_the_macro_f1_test_agrees_with_trying_every_swap():
    labels = np.array([1, 1, 1, -1, -1, -1, 0, 0, 1, -1])
    first = np.array([1, 1, 1, -1, -1, 0, 0, 0, 1, 1])
    second = np.array([0, -1, 1, 1, 0, 0, 1, 0, 0, -1])

    def gap(swapped):
        ours, theirs = np.where(swapped, second, first), np.where(swapped, first, second)
        return abs(macro_f1(labels, ours) - macro_f1(labels, theirs))

    gaps = np.array([gap(swapped) for swapped in product([False, True], repeat=len(labels))])
    test = compare_predictions(labels, first, second)
    assert test["macro_f1_first"] == pytest.approx(macro_f1(labels, first))
    assert test["macro_f1_p"] == pytest.approx(np.mean(gaps >= gaps[0] - 1e-9), abs=0.015)
    assert compare_predictions(labels, first, first)["macro_f1_p"] == 1


def test_the_macro_f1_interval_agrees_with_drawing_the_texts():
    random = np.random.default_rng(1)
    labels = random.choice([-1, 1], 300)
    predicted = np.where(random.random(300) < 0.6, labels, random.integers(-1, 2, 300))
    drawn = [macro_f1(labels[at], predicted[at]) for at in random.integers(0, 300, (1000, 300))]
    interval = macro_f1_interval(measure(labels, predicted, predicted)["confusion"])
    assert interval == pytest.approx(np.percentile(drawn, [2.5, 97.5]), abs=0.008)


def test_correlations_are_scipys_and_are_left_out_where_scores_do_not_vary():
    ours, theirs = np.random.default_rng(2).integers(-2, 3, (2, 50))
    found = overlap(dict(enumerate(ours)), dict(enumerate(theirs)))
    assert found["spearman"] == pytest.approx(stats.spearmanr(ours, theirs).statistic)
    assert found["pearson"] == pytest.approx(stats.pearsonr(ours, theirs).statistic)
    assert overlap(dict(enumerate(ours)), dict.fromkeys(range(50), 1))["pearson"] is None
    assert overlap({"a": 1}, {"b": 1})["same_sign"] is None
