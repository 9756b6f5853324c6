from itertools import combinations_with_replacement

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.scoring.thresholds import Cutoffs, classify, classify_by_fold, fit_cutoffs


def test_two_classes_get_one_cut_and_nothing_neutral():
    cutoffs = fit_cutoffs(np.array([1.0, 2, 4, 5]), np.array([-1, -1, 1, 1]))
    assert classify(np.array([2.9, 3, 3.1]), cutoffs).tolist() == [-1, 1, 1]


def test_a_text_is_not_judged_by_its_own_label():
    totals, labels = np.array([0.0, 1, 2, 2.5]), np.array([-1, -1, -1, 1])
    assert classify_by_fold(totals, labels, np.array([0, 0, 0, 1]))[3] == -1


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-1, 1)), min_size=1, max_size=15))
def test_no_other_cutoffs_get_more_texts_right(texts):
    totals, labels = np.array(texts).T

    def right(cutoffs):
        return (classify(totals, cutoffs) == labels).sum()

    pairs = combinations_with_replacement(np.arange(-2.5, 3), 2)
    assert right(fit_cutoffs(totals, labels)) == max(right(Cutoffs(*pair)) for pair in pairs)
