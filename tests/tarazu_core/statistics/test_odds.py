from decimal import Decimal

import pytest

from tarazu_core.statistics.odds import matches_needed, pass_chance


@pytest.mark.parametrize(
    ("size", "threshold", "needed"), [(40, 75, 30), (50, 75, 38), (1000, Decimal("70.1"), 701)]
)
def test_the_matches_needed_are_worked_out_exactly(size, threshold, needed):
    assert matches_needed(size, threshold) == needed


@pytest.mark.parametrize(
    ("agreement", "rounds", "chance"),
    [(0.65, 1, 0.066), (0.7, 1, 0.223), (0.7, 3, 0.531), (0.8, 1, 0.814), (0, 3, 0), (1, 1, 1)],
)
def test_the_odds_with_a_sample_of_fifty(agreement, rounds, chance):
    assert pass_chance(agreement, 50, 75, rounds) == pytest.approx(chance, abs=0.0005)


def test_a_huge_sample_tells_a_near_miss_from_a_near_pass():
    assert pass_chance(0.73, 20_000, 75) == pytest.approx(0, abs=1e-6)
    assert pass_chance(0.77, 20_000, 75) == pytest.approx(1, abs=1e-6)
