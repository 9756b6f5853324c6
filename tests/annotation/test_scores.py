"""Which score stands when several people have given one."""

import pytest
from django.db import transaction

from annotation.batches.decisions import cancel, override
from annotation.batches.making import make_batches, unbatched
from annotation.models import ScoreChange
from annotation.rulings.services import awaiting_ruling, rule_on
from annotation.scores import OfferedScore, set_scores
from lexicon_app.models import Entry
from tests.evaluation.samples import corpus_of, run_of, suggest
from tests.lab import add_words, finish, one_batch, play_round, tag_all


@pytest.fixture
def entry(lexicon):
    return add_words(lexicon, 1, raw=1, scaled=1, folded=1)[0]


@pytest.fixture
def batch_of(lexicon, entry, linguist):
    people = {"linguists": [linguist], "by": None}
    return lambda expert=None: make_batches(lexicon, [entry.pk], expert=expert, **people)[0]


def standing(entry):
    return Entry.objects.values_list("score", "origin").get(pk=entry.pk)


def always(given):
    return lambda pk: given


@pytest.mark.parametrize(("tag", "waits"), [(2, 0), (-1, 1), ("cannot-judge", 1)])
def test_a_lone_tag_leaves_an_experts_score_and_asks_for_a_ruling_if_it_differs(
    entry, batch_of, linguist, expert, supervisor, client_of, tag, waits
):
    play_round(batch_of(expert), always(2), always(2))
    finish(batch_of(), linguist, always(tag))
    assert standing(entry) == (2, "expert")
    assert (awaiting_ruling(supervisor).count(), ScoreChange.objects.count()) == (waits, 1)
    page = client_of(supervisor).get("/lexicons/urdu/rulings/", follow=True).text
    assert ("stands until you rule" in page) == bool(waits)
    rule_on(entry, 0, by=supervisor)
    assert (standing(entry), awaiting_ruling(supervisor).count()) == ((0, "ruling"), 0)


@pytest.mark.parametrize(("ruled", "origin"), [(-2, "ruling"), (None, "")])
def test_only_a_later_checked_score_replaces_a_ruling(
    entry, batch_of, linguist, expert, supervisor, ruled, origin
):
    rule_on(entry, ruled, by=supervisor)
    finish(batch_of(), linguist, always(1))
    assert (standing(entry), awaiting_ruling(supervisor).count()) == ((ruled, origin), 1)
    play_round(batch_of(expert), always(2), always(2))
    assert (standing(entry), awaiting_ruling(supervisor).count()) == ((2, "expert"), 0)


def test_a_ruling_outranks_the_tags_and_rulings_given_before_it(
    entry, batch_of, linguist, expert, supervisor
):
    finish(first := batch_of(), linguist, always("cannot-judge"))
    again = batch_of(expert)
    finish(again, expert, always(2))
    rule_on(entry, -1, by=supervisor, batch=first)
    finish(again, linguist, always(2))
    assert (again.state, standing(entry)) == ("accepted", (-1, "ruling"))
    assert not awaiting_ruling(supervisor)

    third = batch_of()
    rule_on(entry, 0, by=supervisor, batch=third)
    rule_on(entry, -2, by=supervisor, batch=again)
    finish(third, linguist, always(2))
    assert standing(entry) == (-2, "ruling")


def test_an_experts_tag_is_checked_in_an_overridden_batch_too(
    entry, batch_of, linguist, expert, supervisor
):
    play_round(held := batch_of(expert), always(0), always(2))
    override(held, by=supervisor, reason="The expert is right")
    finish(batch_of(), linguist, always(0))
    assert standing(entry) == (2, "override")


def test_a_cancelled_batchs_rulings_count_and_its_tags_do_not(lexicon, linguist, supervisor):
    batch = one_batch(lexicon, linguist, None, 3)
    tag_all(batch, linguist, always("cannot-judge"))
    scored, scoreless, left = lexicon.entries.order_by("id")
    rule_on(scored, 2, by=supervisor)
    rule_on(scoreless, None, by=supervisor)
    cancel(batch, by=supervisor, reason="Wrong list")
    assert [standing(each) for each in (scored, scoreless)] == [(2, "ruling"), (None, "")]
    assert list(unbatched(lexicon)) == [left]


def test_words_that_await_a_ruling_or_are_to_have_no_score_wait_for_no_batch(
    lexicon, linguist, supervisor, client_of
):
    finish(one_batch(lexicon, linguist, None, 2), linguist, always("not-a-word"))
    rule_on(lexicon.entries.first(), None, by=supervisor)
    fresh = add_words(lexicon, 3)
    assert client_of(supervisor).get("/lexicons/urdu/").context["untagged"] == 3
    (batch,) = make_batches(lexicon, linguists=[linguist], expert=None, by=None)
    assert [item.entry for item in batch.items.all()] == fresh


def test_a_word_ruled_no_score_has_no_suggestion_in_downloads_or_runs(lexicon, supervisor, api_of):
    entries = suggest(lexicon, {"اچھی": 1, "فلم": -2})
    corpus = corpus_of([("فلم اچھی ہے", "pos"), ("فلم اچھی تھی", "pos")])
    assert run_of(lexicon, corpus).report["accuracy"] == 0
    rule_on(entries["فلم"], None, by=supervisor)
    assert run_of(lexicon, corpus).report["accuracy"] == 1
    download = api_of(supervisor).get("/api/v1/lexicons/urdu/export/?format=csv&scores=all")
    rows = download.getvalue().decode()
    assert "فلم,,,,unscored" in rows and "اچھی,,,1,suggested" in rows


def test_an_imported_score_replaces_nothing_that_a_person_gave(lexicon, linguist, supervisor):
    finish(one_batch(lexicon, linguist, None, 1), linguist, always(2))
    tagged = lexicon.entries.get()
    ruled, blank = add_words(lexicon, 2)
    rule_on(ruled, None, by=supervisor)
    for score, adopted in ((-1, (-1, "imported")), (None, (None, ""))):
        with transaction.atomic():
            left = set_scores(
                OfferedScore(each.pk, score, "imported") for each in (tagged, ruled, blank)
            )
        assert (left, standing(blank)) == ({tagged.pk, ruled.pk}, adopted)
    assert [standing(tagged), standing(ruled)] == [(2, "single-annotated"), (None, "")]
