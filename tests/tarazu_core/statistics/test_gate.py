from decimal import Decimal

import numpy as np
import pytest
from scipy.stats import binom
from sklearn.metrics import cohen_kappa_score

from benchmarks.careless import pass_rates
from tarazu_core.statistics import gate
from tarazu_core.statistics.agreement import intervals_of
from tarazu_core.statistics.odds import chance_of_at_least, larger_share


def test_a_near_miss_matches_only_under_the_second_rule():
    pairs = [(1, 1), (1, 2), (0, -1), (1, -1), (0, 2), (None, None), (None, 0)]
    assert [gate.is_match(*pair, "exact") for pair in pairs] == [1, 0, 0, 0, 0, 1, 0]
    assert [gate.is_match(*pair, "near") for pair in pairs] == [1, 1, 1, 0, 0, 1, 0]
    assert gate.is_near_chance([(0, 0)] * 8 + [(0, 1), (0, -1)], Decimal("0.4"), "near")


@pytest.mark.parametrize(
    ("polar_in_batch", "found", "held"),
    [(18, 3, True), (60, 3, False), (18, 7, False), (0, 0, True)],
)
def test_too_many_zeros_needs_a_gap_in_the_batch_and_in_the_sample(polar_in_batch, found, held):
    scores = [1] * polar_in_batch + [0] * (300 - polar_in_batch)
    pairs = [(1, 1)] * found + [(0, 1)] * (7 - found) + [(0, 0)] * 23
    assert gate.has_too_many_zeros(scores, pairs) is held
    assert chance_of_at_least(7, 30, 0.06) == pytest.approx(binom.sf(6, 30, 0.06))


def test_the_careless_seldom_pass_and_the_honest_lose_little():
    paper, zeros, gold = pass_rates(300, reads=0.25, trials=400)
    assert (paper > 0.18, zeros < 0.055, gold) == (True, True, 0)
    paper, _, gold = pass_rates(300, reads=1, trials=400)
    assert paper - gold < 0.01


def test_a_tiny_sample_gets_a_larger_share_proposed():
    assert [larger_share(size, 10) for size in (25, 100, 290, 300)] == [100, 30, 11, None]
    assert larger_share(25, 100) is None


def test_the_interval_of_kappa_is_the_jackknife_s():
    pairs = [(0, 0)] * 20 + [(1, 1)] * 6 + [(0, 1)] * 3 + [(-1, -2)] * 2
    left_out = [
        cohen_kappa_score(*zip(*pairs[:at], *pairs[at + 1 :], strict=True)) for at in range(31)
    ]
    kappa, reach = cohen_kappa_score(*zip(*pairs, strict=True)), 1.96 * np.std(left_out) * 30**0.5
    assert intervals_of(pairs)["kappa"] == pytest.approx((kappa - reach, kappa + reach), abs=1e-4)
    assert intervals_of([(1, 1), (0, 0)] * 5) == intervals_of([]) == intervals_of([(1, 2)]) == {}
