import json
import math
from fractions import Fraction

import krippendorff
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tarazu_core.statistics.agreement import (
    alphas,
    kappa,
    pair_statistics,
    statistics_of,
    wilson,
)
from tests.needs import shared_data

OUR_NAMES = {"percent_exact": "exact", "percent_within_one": "within_one", "cohen_kappa": "kappa"}
scores = st.integers(-2, 2)


def items_of(case):
    if "ratings" in case:
        return [[s for s in item if s is not None] for item in zip(*case["ratings"], strict=True)]
    return [
        [first, second]
        for first, row in zip(case["categories"], case["table"], strict=True)
        for second, count in zip(case["categories"], row, strict=True)
        for _ in range(count)
    ]


def test_the_published_and_worked_cases_come_out_right():
    cases = json.loads(shared_data("agreement_cases.json").read_bytes())["cases"]
    cases = [case for case in cases if "fleiss_kappa" not in case["recomputed"]]
    assert cases
    for case in cases:
        items = items_of(case)
        pairs = [tuple(item) for item in items if len(item) == 2]
        ours = {"n_pairs": len(pairs)} | pair_statistics(pairs) | alphas(items)
        for name, expected in case["recomputed"].items():
            assert ours[OUR_NAMES.get(name, name)] == pytest.approx(expected, abs=1e-9), case["id"]


def test_ten_real_raters_give_the_known_figures():
    lines = shared_data("ratings/vader-lexicon.txt").read_text("utf-8").splitlines()
    items = [
        [math.copysign(math.ceil(abs(r) / 2), r) for r in json.loads(line.split("\t")[3])]
        for line in lines
    ]
    assert list(alphas(items).values()) == pytest.approx([0.4007, 0.7377, 0.7351], abs=5e-5)
    two = pair_statistics([(item[0], item[1]) for item in items])
    assert [two["exact"], two["kappa"], two["kappa_quadratic"]] == pytest.approx(
        [0.5601, 0.4113, 0.7624], abs=5e-5
    )


def test_the_shares_of_a_small_sample_worked_by_hand():
    figures = statistics_of([(0, 0), (0, 0), (2, 2), (1, 2), (0, -1), (-1, 1), (-2, 0), (1, 1)])
    assert figures["exact"] == 4 / 8
    assert figures["within_one"] == 6 / 8
    assert figures["same_sign"] == 5 / 8
    assert figures["non_neutral"] == 2 / 6
    assert figures["all_zero"] == 3 / 8


def test_kappa_is_exact_at_the_gates_limit():
    pairs = [(0, 0)] * 7 + [(0, 1)] * 3 + [(1, 0)] * 3 + [(1, 1)] * 7
    assert kappa(pairs) == Fraction(2, 5)


def test_figures_are_undefined_when_both_only_ever_gave_zero():
    figures = statistics_of([(0, 0)] * 5)
    defined = {name for name, value in figures.items() if value is not None}
    assert defined == {"exact", "within_one", "same_sign", "all_zero"}


def test_nothing_is_defined_without_a_pair():
    assert set(statistics_of([]).values()) == {None}


@pytest.mark.parametrize(
    ("matches", "size", "interval"),
    [(38, 50, (0.6259, 0.8570)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_the_wilson_interval(matches, size, interval):
    assert wilson(matches, size) == pytest.approx(interval, abs=5e-5)


@settings(max_examples=40)
@given(st.lists(st.tuples(scores, scores), max_size=30))
def test_swapping_the_raters_and_mirroring_the_scale_changes_no_agreement(pairs):
    ours, mirrored = statistics_of(pairs), statistics_of([(-b, -a) for a, b in pairs])
    del ours["all_zero"], mirrored["all_zero"]
    assert ours == pytest.approx(mirrored)


@settings(max_examples=40)
@given(st.lists(st.lists(scores, min_size=2, max_size=5), min_size=1, max_size=15))
def test_alpha_equals_that_of_the_krippendorff_package(items):
    assume(len({score for item in items for score in item}) > 1)
    counts = [[item.count(score) for score in range(-2, 3)] for item in items]
    for name, ours in alphas(items).items():
        level = name.removeprefix("alpha_")
        theirs = krippendorff.alpha(value_counts=counts, level_of_measurement=level)
        assert ours == pytest.approx(theirs, abs=1e-9)
