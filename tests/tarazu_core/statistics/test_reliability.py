from random import Random
from statistics import correlation, fmean

import numpy as np
import pytest

from tarazu_core.statistics.agreement import alphas
from tarazu_core.statistics.raters import standings
from tarazu_core.statistics.reliability import reliability, split_half, spreads_of


def noisy(true, random):
    return max(-2, min(2, round(random.gauss(true, 0.6))))


def test_the_intervals_are_those_of_a_plain_bootstrap():
    random = Random(0)
    truths = [random.uniform(-2, 2) for _ in range(150)]
    words = [[noisy(true, random) for _ in range(random.randint(2, 5))] for true in truths]
    samples = [random.choices(words, k=len(words)) for _ in range(300)]
    plain = [(alphas(each)["alpha_interval"], split_half(each)) for each in samples]
    found = reliability(spreads_of(words))
    assert found.alpha.value == pytest.approx(alphas(words)["alpha_interval"])
    expected = np.percentile(plain, [2.5, 97.5], axis=0).T
    assert found.alpha.interval == pytest.approx(expected[0], abs=0.015)
    assert found.split_half.interval == pytest.approx(expected[1], abs=0.01)


def test_split_half_is_the_share_of_the_means_that_is_not_noise():
    # Items and raters' errors vary alike, so the mean of four has the reliability 1 / (1 + 1/4).
    gauss = Random(1).gauss
    items = [[true + gauss() for _ in range(4)] for true in (gauss() for _ in range(2000))]
    assert split_half(items) == pytest.approx(0.8, abs=0.02)
    assert split_half(item[::-1] for item in reversed(items)) == split_half(items)
    assert split_half([[2, 2], [-1, -1, -1], [0, 0], [1]]) == pytest.approx(1)
    assert split_half([[1, 1], [1, 1]]) is split_half([[1, 2]]) is split_half([]) is None


def test_split_half_is_what_random_splits_give_on_average():
    random = Random(2)
    truths = [random.uniform(-2, 2) for _ in range(150)]
    words = [[noisy(true, random) for _ in range(random.randint(2, 5))] for true in truths]

    def one_split():
        dealt = [random.sample(scores, len(scores)) for scores in words]
        return correlation(*([fmean(scores[side::2]) for scores in dealt] for side in (0, 1)))

    r = fmean(one_split() for _ in range(100))
    assert split_half(words) == pytest.approx(2 * r / (1 + r), abs=0.003)


@pytest.mark.parametrize("words", [[], [[1]] * 20, [[0, 0, 0]] * 20])
def test_an_undefined_figure_has_no_value_and_no_interval(words):
    assert reliability(spreads_of(words))[:2] == ((None, None), (None, None))


@pytest.mark.parametrize("seed", range(10))
def test_one_reversed_rater_of_three_casts_no_doubt_on_the_other_two(seed):
    random = Random(seed)
    truths = [random.randint(-2, 2) for _ in range(30)]
    words = [{0: noisy(t, random), 1: noisy(t, random), 2: noisy(-t, random)} for t in truths]
    found = {rater: each.suspicion for rater, each in standings(words).items()}
    assert found == {0: None, 1: None, 2: "reversed"}
