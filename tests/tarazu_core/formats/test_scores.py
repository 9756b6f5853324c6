import pytest
from hypothesis import given
from hypothesis import strategies as st

from tarazu_core.errors import TarazuError
from tarazu_core.formats.folding import Scale, fold_by_rank, read_scale
from tests.files import read, scores


def folded(*raws, **options):
    return list(
        scores("".join(f"w{'x' * n},{raw}\n" for n, raw in enumerate(raws)), **options).values()
    )


def test_whole_scores_in_range_are_kept_even_if_they_use_only_part_of_it():
    assert folded(-1, 0, 1) == [-1, 0, 1]


def test_a_scale_around_zero_never_rounds_a_weak_score_to_neutral():
    assert folded(-5, -3, -2, 0, 1, 3) == [-2, -2, -1, 0, 1, 2]
    assert folded(0.004, -0.5, 0.51, -1) == [1, -1, 2, -2]


def test_a_rating_scale_is_cut_into_five_equal_bands():
    assert folded(1, 2.59, 2.6, 4.2, 5, 5.8, 7.4, 9, scale="1:9") == [-2, -2, -1, 0, 0, 1, 2, 2]


def test_a_given_scale_rejects_what_lies_outside_it():
    assert [row.line for row in read("a,3\nb,7\n", scale="1:5").rejected] == [2]


def test_ratings_with_a_few_codes_for_no_answer_are_not_read_as_all_positive():
    with pytest.raises(TarazuError, match="Give the scale"):
        folded(*[2, 7, 5, 9] * 5, -1)


def test_polarity_gives_its_sign_to_a_list_and_to_strengths():
    assert scores("poor\nawful\n", polarity="negative") == {"poor": -1, "awful": -1}
    assert folded(1, 5, 4, polarity="negative") == [-1, -2, -2]
    with pytest.raises(TarazuError, match="own signs"):
        folded(1, -1, polarity="negative")


def test_a_missing_score_is_not_zero():
    assert folded(1, "", "n/a", 0, -1) == [1, None, None, 0, -1]


def test_rank_makes_the_stronger_half_of_each_sign_strong():
    raws = [1000, 0.3, 0.2, 0.1, 0, -0.001, -0.002]
    assert [each.folded for each in fold_by_rank(raws)] == [2, 2, 1, 1, 0, -1, -2]


@pytest.mark.parametrize("typed", ["-5:5", "−5 to +5", "-5..5"])
def test_a_scale_is_read_as_people_type_it(typed):
    assert read_scale(typed) == Scale(-5, 5)


@given(st.integers(-9, 3), st.integers(1, 20), st.floats(0, 1), st.floats(0, 1))
def test_folding_keeps_the_order_and_the_range(low, length, one, other):
    scale = Scale(low, low + length)
    weaker, stronger = (scale.fold(low + share * length) for share in sorted([one, other]))
    assert -2 <= weaker.folded <= stronger.folded <= 2
    assert -2 <= weaker.scaled <= stronger.scaled <= 2


def test_strengths_whose_sign_is_in_another_column_are_not_read_as_all_positive():
    text = "word,strength,polarity\ngood,2,positive\nawful,2,negative\n"
    with pytest.raises(TarazuError, match=r"Line 3 would be positive"):
        read(text, score_column="strength")
    assert scores(text, score_column="polarity") == {"good": 1, "awful": -1}


def test_a_second_list_under_its_own_heading_is_not_run_into_the_first():
    with pytest.raises(TarazuError, match="line 4 starts another list"):
        read("Positive words\ngood\nnice\nNegative words:\nbad\n")
