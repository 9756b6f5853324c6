import csv

import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.reports.breakdown import lean
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from tests.lab import finish, one_batch, play_round, truth, wrong

# The linguist's score, then the expert's: 5 of 10 match.
ANSWERS = [(0, 0)] * 3 + [(2, 2), (-1, -1), (1, 2), (1, 2), (-2, 2), (0, -1), ("not-a-word", 0)]


@pytest.fixture
def batch(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert, 10, share=100, raw=1, scaled=1, folded=1)
    given = dict(zip(batch.items.values_list("entry", flat=True), ANSWERS, strict=True))
    finish(batch, linguist, lambda pk: given[pk][0])
    answers = [NewTag(pk, theirs, comment=f"=not {ours}") for pk, (ours, theirs) in given.items()]
    save_tags(batch.pk, answers, by=expert)
    submit(batch, by=expert)
    return batch


def report(client, batch, number=1, **query):
    return client.get(reverse("round-report", args=[batch.pk, number]), query)


def table(client, batch, **query):
    response = client.get(reverse("round-csv", args=[batch.pk, 1]), query)
    return list(csv.DictReader(response.getvalue().decode("utf-8-sig").splitlines()))


def test_the_report_gives_the_verdict_and_its_interval(batch, linguist, client_of):
    page = report(client_of(linguist), batch).text
    for part in ("5 of 10 match", "Passing takes 8", "between 23.7% and 76.3%", "1 flagged word"):
        assert part in page


def test_disagreements_come_widest_first_with_their_comments(batch, expert, client_of):
    words = report(client_of(expert), batch).context["words"]
    assert [word["expert"]["comment"] for word in words] == [
        *("=not not-a-word", "=not -2", "=not 1", "=not 1", "=not 0")
    ]


def test_a_cell_of_the_map_leads_to_its_words(batch, supervisor, client_of):
    client = client_of(supervisor)
    assert 'href="?linguist=1&amp;expert=2#words"' in report(client, batch).text
    assert len(report(client, batch, linguist=1, expert=2).context["words"]) == 2
    assert len(report(client, batch, linguist=0, expert=0).context["words"]) == 3
    assert len(report(client, batch, linguist="x", expert=9).context["words"]) == 5


def test_the_report_counts_overruled_suggestions(batch, supervisor, client_of):
    assert "overruled 8 of 10 suggestions" in report(client_of(supervisor), batch).text


def test_the_report_downloads_as_figures_and_as_words(batch, linguist, client_of):
    figures = {row["figure"]: row["value"] for row in table(client_of(linguist), batch)}
    assert (figures["agreement"], figures["linguist 1, expert 2"]) == ("0.5", "2")
    assert float(figures["within_one"]) == pytest.approx(8 / 9)
    words = table(client_of(linguist), batch, table="words")
    assert len(words) == 10
    assert (words[1]["linguist_score"], words[1]["expert_comment"]) == ("-2", "'=not -2")


def test_an_undefined_figure_says_why(lexicon, linguist, expert, client_of):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, lambda _: 0, lambda _: 0)
    page = report(client_of(linguist), batch).text
    assert "only one score was ever given" in page
    assert "both people scored every word 0" in page


def test_a_batch_held_for_its_kappa_says_so(lexicon, linguist, expert, client_of):
    batch = one_batch(lexicon, linguist, expert, 10, share=100)
    play_round(batch, lambda _: 0, lambda pk: int(pk % 10 == 0))
    assert "luck could explain" in report(client_of(linguist), batch).text


def test_an_open_round_has_no_report_and_a_later_one_pools(lexicon, linguist, expert, client_of):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, wrong)
    assert report(client_of(linguist), batch, 2).status_code == 404
    play_round(batch, truth)
    assert "All rounds so far: 4 of 8" in report(client_of(linguist), batch, 2).text


def test_words_that_the_expert_is_tagging_again_are_left_out(lexicon, linguist, expert, client_of):
    batch = one_batch(lexicon, linguist, expert, 10, share=100)
    play_round(batch)
    again = list(batch.items.values_list("entry", flat=True))[:4]
    make_batches(lexicon, again, linguists=[linguist], expert=expert, share=100, by=None)
    assert len(table(client_of(expert), batch, table="words")) == 6
    confusion = report(client_of(expert), batch).context["confusion"]
    assert sum(cell.words for row in confusion for cell in row) == 6


@pytest.mark.parametrize(
    ("pairs", "verdict"),
    [
        ([(1, 2), (0, -1)] * 3, "milder"),
        ([(-2, -1), (1, 0)] * 3, "stronger"),
        ([(1, 2), (1, 2), (2, 1)], ""),
        ([(-1, 2)] * 9, ""),
    ],
)
def test_a_lean_is_named_only_when_it_is_more_than_luck(pairs, verdict):
    assert lean(pairs).verdict == verdict
