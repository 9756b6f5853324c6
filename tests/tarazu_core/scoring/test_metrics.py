import numpy as np
import pytest

from tarazu_core.scoring.metrics import measure, paired_test


def test_the_figures_of_six_texts_worked_by_hand():
    labels, predicted = np.array([1, 1, 1, -1, -1, 0]), np.array([1, 1, 0, -1, 1, 0])
    figures = measure(labels, predicted, predicted * 1.0)
    assert figures["accuracy"] == 4 / 6
    assert figures["interval"] == pytest.approx([0.300, 0.903], abs=1e-3)
    assert figures["baseline"] == {"label": "positive", "accuracy": 0.5}
    assert figures["classes"]["negative"] == {
        "precision": 1,
        "recall": 0.5,
        "f1": 2 / 3,
        "support": 2,
    }
    assert figures["macro_f1"] == pytest.approx(2 / 3)
    assert figures["confusion"]["positive"] == {"negative": 0, "neutral": 1, "positive": 2}
    assert figures["ties"] == 2
    polar = figures["polar"]
    assert (polar["accuracy"], polar["ties"], polar["decided"]["accuracy"]) == (0.6, 1, 0.75)


def test_a_class_that_the_corpus_lacks_is_left_out_of_macro_f1():
    figures = measure(np.array([1, 1, -1]), np.array([1, 0, -1]), np.array([1.0, 0, -1]))
    assert figures["macro_f1"] == pytest.approx((2 / 3 + 1) / 2)


def test_the_paired_test_counts_only_the_texts_where_the_runs_differ():
    first = np.array([True] * 7 + [False] * 2 + [True] * 9)
    second = np.array([False] * 7 + [True, False] + [True] * 9)
    assert paired_test(first, second)["p"] == pytest.approx(2 * (1 + 8) / 2**8)
    assert paired_test(first, first)["p"] == 1
