from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotation.batches.decisions import reassign
from annotation.batches.making import make_batches
from annotation.dashboard.counts import overruled_suggestions
from annotation.pace import words_per_hour
from annotation.releases.services import make_release
from annotation.rulings.services import rule_on
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from lexicon_app.people.services import add_person
from tests.lab import add_words, finish, one_batch, own_ids, play_round, tag_all, truth, wrong


@pytest.fixture
def dashboard(client_of, supervisor, lexicon):
    return lambda: client_of(supervisor).get(lexicon.get_absolute_url())


def test_an_empty_lexicon_says_the_next_step(dashboard):
    assert "has no words yet" in dashboard().text


def test_every_word_is_counted_in_one_state(lexicon, linguist, expert, supervisor, dashboard):
    alone = one_batch(lexicon, linguist, None, 10)
    flagged = alone.items.first().entry_id
    finish(alone, linguist, lambda pk: "not-a-word" if pk == flagged else 2)
    one_batch(lexicon, linguist, expert, 5, pos="verb")
    rule_on(add_words(lexicon, 4, pos="")[0], None, by=supervisor)
    context = dashboard().context
    assert {pos: (total, [n for _, n in cells]) for pos, _, total, cells in context["by_pos"]} == {
        "noun": (10, [9, 0, 1, 0, 0]),
        "verb": (5, [0, 5, 0, 0, 0]),
        "none": (4, [0, 0, 0, 3, 1]),
        "": (19, [9, 5, 1, 3, 1]),
    }
    assert [tally.part for _, tally, _ in context["scores"]] == [0, 0, 0, 0, 9]
    assert context["to_decide"] == 1


def test_first_and_final_rounds_are_given_apart(lexicon, linguist, expert, dashboard):
    retried, unfinished = (one_batch(lexicon, linguist, expert) for _ in range(2))
    play_round(retried, wrong)
    play_round(retried, truth)
    play_round(unfinished, wrong)
    play_round(one_batch(lexicon, linguist, expert))
    context = dashboard().context
    assert (context["first"], context["final"]) == ((4, 12), (8, 8))
    assert [row[:3] for row in context["linguists"]] == [(linguist, 3, (4, 12))]


def test_the_distribution_leaves_out_the_viewers_own_sample(
    lexicon, linguist, supervisor, dashboard
):
    batch = one_batch(lexicon, linguist, None, 3)
    finish(batch, linguist, lambda _: 2)
    again = [batch.items.first().entry_id]
    make_batches(lexicon, again, linguists=[linguist], expert=supervisor, by=None)
    assert dashboard().context["scores"][-1][1] == (2, 2)


def test_overruled_suggestions_are_counted(lexicon, linguist, supervisor, client_of, monkeypatch):
    finish(one_batch(lexicon, linguist, None, 10, raw=1, scaled=1, folded=1), linguist)
    part = client_of(supervisor).get(reverse("overruled", args=[lexicon.slug]))
    assert "overruled 8 of the 10 suggestions" in part.text
    monkeypatch.setattr("annotation.dashboard.views.LATEST_BATCHES", 2)
    for _ in range(2):
        finish(one_batch(lexicon, linguist, None, 5, raw=1, scaled=1, folded=1), linguist)
    part = client_of(supervisor).get(reverse("overruled", args=[lexicon.slug]))
    assert "In the last 2 accepted batches, linguists overruled 8 of the 10" in part.text


def test_words_per_hour_leave_out_breaks_and_uploads():
    def pace(*gaps):
        start = datetime(2024, 1, 1, tzinfo=UTC)
        return words_per_hour([start + timedelta(seconds=s) for s in accumulate([0, *gaps])])

    assert pace(*[6] * 10, 3600, *[0.001] * 500) == 600
    assert pace(*[0.001] * 500) is None


def test_no_page_of_the_desk_asks_more_as_the_data_grows(lexicon, expert, supervisor, client_of):
    client = client_of(supervisor)
    add_words(lexicon, 60)  # Words asks twice more when it cannot fill its page

    def queries(size):
        for number in range(size):
            linguist = add_person(f"linguist-{size}-{number}", "linguist", by=None)
            batch = one_batch(lexicon, linguist, expert, 20 * size, raw=1, scaled=1, folded=1)
            play_round(batch, wrong)
            play_round(batch)
        release = make_release(lexicon, str(size), licence="CC0 1.0", by=supervisor)
        names = ("lexicon", "entries", "review", "releases", "overruled", "api-entries")
        urls = [reverse(name, args=[lexicon.slug]) for name in names]
        records = (batch.rounds.first(), batch.items.first().entry, release)
        counts = []
        for url in urls + [record.get_absolute_url() for record in records]:
            with CaptureQueriesContext(connection) as captured:
                assert client.get(url).status_code == 200
            counts.append(len(captured))
        return counts

    assert queries(1) == queries(3)


@pytest.mark.parametrize("retagged", [0, 4])
def test_credit_follows_the_authors_of_the_tags(
    lexicon, linguist, expert, supervisor, client_of, dashboard, retagged
):
    batch = one_batch(lexicon, linguist, expert, 10, share=100)
    newcomer = add_person("newcomer", "linguist", by=None)
    tag_all(batch, linguist)
    reassign(batch, "linguist", newcomer, by=supervisor, reason="On leave")
    changed = own_ids(batch, newcomer)[:retagged]
    save_tags(batch.pk, [NewTag(pk, wrong(pk)) for pk in changed], by=newcomer)
    submit(batch, by=newcomer)
    finish(batch, expert)

    credited = {row[0]: tuple(row[2]) for row in dashboard().context["linguists"]}
    own = {linguist: (10 - retagged, 10 - retagged)}
    assert credited == own | ({newcomer: (0, 4)} if retagged else {})
    report = client_of(supervisor).get(batch.rounds.get().get_absolute_url()).text
    assert "Linguist: <bdi>linguist</bdi>" in report
    assert ("newcomer</bdi> (4 words)" in report, "newcomer" in report) == (bool(retagged),) * 2


def test_overruled_suggestions_are_counted_once_for_each_batch(lexicon, linguist):
    first = one_batch(lexicon, linguist, None, 3, raw=1, scaled=1, folded=1)
    tag_all(first, linguist, lambda pk: 0)
    finish(first, linguist, lambda pk: 1)
    ids = [*own_ids(first, linguist)[:2], add_words(lexicon, 1)[0].pk]
    (again,) = make_batches(lexicon, ids, linguists=[linguist], expert=None, by=None)
    finish(again, linguist, lambda pk: 2)
    assert overruled_suggestions(lexicon.batches.accepted(), None) == (2, 5)
