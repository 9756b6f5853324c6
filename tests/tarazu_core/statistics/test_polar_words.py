from random import Random

import pytest

from tarazu_core.statistics.polar_words import (
    Word,
    polar_first,
    polar_remaining,
    with_random_words,
)

SIZE = 3000


def simulate(seed, tagged_of, every=1):
    """The estimate and the truth. Strong words, and rare ones, are more often polar."""
    random = Random(seed)
    strengths = [round(min(2, random.expovariate(3)), 2) for _ in range(SIZE)]
    polar = [random.random() < 0.03 + s * s / 2 + at / SIZE / 10 for at, s in enumerate(strengths)]
    tagged = set(tagged_of(polar_first(strengths, range(SIZE, 0, -1)), strengths, random))
    words = [Word(-at, s, polar[at] if at in tagged else None) for at, s in enumerate(strengths)]
    truth = sum(polar[at] for at in range(SIZE) if at not in tagged)
    sample = [word for at, word in enumerate(words) if at in tagged or at % every == 0]
    return polar_remaining(sample, SIZE - len(tagged)), truth


@pytest.mark.parametrize(
    "tagged_of",
    [
        lambda ordered, _, random: with_random_words(ordered, random)[:1000],
        lambda _, __, random: random.sample(range(SIZE), 500),
    ],
    ids=["polar first", "at random"],
)
@pytest.mark.parametrize("every", [1, 3], ids=["all words", "a third of the untagged"])
def test_the_estimate_is_not_fooled_by_the_order(tagged_of, every):
    results = [simulate(seed, tagged_of, every) for seed in range(20)]
    assert sum(left.low <= truth <= left.high for left, truth in results) >= 17
    estimated = sum(left.estimate for left, _ in results)
    assert estimated == pytest.approx(sum(truth for _, truth in results), rel=0.15)


def test_it_admits_that_the_strongest_words_say_little_of_the_rest():
    left, truth = simulate(0, lambda _, s, __: sorted(range(SIZE), key=s.__getitem__)[-300:])
    assert left.is_rough
    assert left.low <= truth <= left.high
    left, truth = simulate(0, lambda *_: range(600))  # only the most frequent
    assert left.is_rough
    assert left.low <= truth <= left.high
    assert simulate(0, lambda *_: range(99))[0] is None


def test_strength_comes_first_and_frequency_decides_between_equals():
    assert polar_first([0, 1, 2, 1, 0], [90, 1, 5, 9, 99]) == [2, 3, 1, 4, 0]
    mixed = with_random_words(range(100), Random(1))
    assert (mixed[:9], sorted(mixed)) == (list(range(9)), list(range(100)))
