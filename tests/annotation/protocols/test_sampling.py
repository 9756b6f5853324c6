from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.protocols.gate import draw
from tarazu_core.statistics.odds import sample_size


@pytest.mark.parametrize(
    ("words", "share", "size"), [(500, 10, 50), (501, 10, 51), (30, 10, 3), (1, 10, 1), (100, 7, 7)]
)
def test_the_sample_is_the_share_rounded_up(words, share, size):
    assert sample_size(words, share) == size


@given(
    st.lists(st.sampled_from("nvar"), min_size=1, max_size=200), st.integers(1, 100), st.integers()
)
def test_each_part_of_speech_gets_its_share_to_within_a_word(classes, share, seed):
    size = sample_size(len(classes), share)
    sample = draw(enumerate(classes), size, Random(seed))
    assert len(set(sample)) == size
    drawn = Counter(classes[member] for member in sample)
    for pos, count in Counter(classes).items():
        assert abs(drawn[pos] - size * count / len(classes)) < 1


def test_the_only_adverb_is_drawn_as_often_as_any_noun():
    members, random = list(enumerate("r" + "n" * 19)), Random(1)
    drawn = Counter(member for _ in range(4000) for member in draw(members, 2, random))
    assert all(330 < drawn[member] < 470 for member in range(20))
