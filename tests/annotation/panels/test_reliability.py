from tests.needs import shared_data
from tests.vader_panel import differences, read_ratings, replay


def test_vaders_ratings_give_the_figures_of_pandas_and_krippendorff(db):
    ratings = dict(list(read_ratings(shared_data("ratings/vader-lexicon.txt")).items())[::25])
    lead, sent = replay(ratings, size=60)
    gaps, found, counted = differences(lead, sent)
    assert max(gaps.values()) < 1e-9 and len(counted) > 500
    assert set(sent.groupby("word").size()) == {3}
    for name in "alpha_interval", "split_half":
        low, high = found[f"{name}_ci"]
        assert low < found[name] < high
    assert [rater["suspect"] for rater in found["raters"]] == [False] * 5
