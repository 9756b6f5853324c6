from random import Random

import numpy as np
import pytest

from tarazu_core.statistics.agreement import alphas, split_half
from tarazu_core.statistics.raters import standings
from tarazu_core.statistics.reliability import reliability


def noisy(true, random):
    return max(-2, min(2, round(random.gauss(true, 0.6))))


def test_the_intervals_are_those_of_a_plain_bootstrap():
    random = Random(0)
    truths = [random.uniform(-2, 2) for _ in range(150)]
    words = [[noisy(true, random) for _ in range(random.randint(2, 5))] for true in truths]
    samples = [random.choices(words, k=len(words)) for _ in range(300)]
    plain = [(alphas(each)["alpha_interval"], split_half(each, splits=20)) for each in samples]
    found = reliability(words)
    expected = np.percentile(plain, [2.5, 97.5], axis=0).T
    assert found.alpha.interval == pytest.approx(expected[0], abs=0.015)
    assert found.split_half.interval == pytest.approx(expected[1], abs=0.01)


@pytest.mark.parametrize("words", [[], [[1]] * 20, [[0, 0, 0]] * 20])
def test_an_undefined_figure_has_no_value_and_no_interval(words):
    assert reliability(words)[:2] == ((None, None), (None, None))


@pytest.mark.parametrize("seed", range(10))
def test_one_reversed_rater_of_three_casts_no_doubt_on_the_other_two(seed):
    random = Random(seed)
    truths = [random.randint(-2, 2) for _ in range(30)]
    words = [{0: noisy(t, random), 1: noisy(t, random), 2: noisy(-t, random)} for t in truths]
    found = {rater: each.suspicion for rater, each in standings(words).items()}
    assert found == {0: None, 1: None, 2: "reversed"}
