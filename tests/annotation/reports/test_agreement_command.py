import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

PLAIN = "item,rater,score\ngood,a,2\ngood,b,2\nbad,a,-2\nbad,b,-1\ndesk,a,0\ndesk,b,0\n"


@pytest.fixture
def agreement(tmp_path):
    def run(text, *options):
        (tmp_path / "ratings.csv").write_text(text, "utf-8")
        out = StringIO()
        call_command("agreement", str(tmp_path / "ratings.csv"), *options, stdout=out)
        return json.loads(out.getvalue()) if "--json" in options else out.getvalue()

    return run


def test_two_raters_get_every_figure(agreement):
    report = agreement(PLAIN, "--json")
    assert report["exact"] == pytest.approx(2 / 3)
    assert report["kappa"] == pytest.approx(4 / 7)
    assert report["alpha_nominal"] == pytest.approx(8 / 13)
    assert "66.7%" in agreement(PLAIN)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", ";").replace("-", "−").replace("a;2", "A;+2"),
        PLAIN.removeprefix("item,rater,score\n"),
        PLAIN.replace("item,rater,score", "Word,Annotator,Rating"),
        PLAIN + PLAIN,
    ],
)
def test_the_same_ratings_saved_another_way_give_the_same_figures(agreement, text):
    found = agreement(text, "--json")
    assert found == agreement(PLAIN, "--json") | {"columns": found["columns"]}
    assert [name[:8] for name in found["columns"].values()] == ["column 1", "column 2", "column 3"]


def test_a_missing_score_is_not_zero(agreement):
    report = agreement(PLAIN + "new,a,1\nnew,b,\n", "--json")
    assert (report["missing"], report["shared_items"], report["exact"]) == (1, 3, 2 / 3)


def test_three_raters_get_only_alpha(agreement):
    report = agreement(PLAIN + "good,c,2\n", "--json")
    assert report["kappa"] is report["exact"] is None
    assert 0 < report["alpha_interval"] < 1


def test_columns_can_be_chosen(agreement):
    text = PLAIN.replace("rater", "who")
    assert agreement(text, "--rater-column", "who") == agreement(PLAIN).replace("“rater”", "“who”")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "good,a,1\n", "Line 8: a gives “good” 1, but gave it 2 earlier"),
        (PLAIN + "odd,a,two\n", "Line 8: “two” is not a score"),
        (PLAIN + ",a,1\n", "Line 8 has a score but no item"),
        (PLAIN.replace("rater", "who"), "--rater-column"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(agreement, text, message):
    with pytest.raises(CommandError, match=message):
        agreement(text)
