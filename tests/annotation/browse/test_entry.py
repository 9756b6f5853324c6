import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.rulings.services import rule_on
from tests.lab import add_words, finish, one_batch, play_round, tag_all


def kinds(client, entry):
    return [moment.kind for moment in client.get(entry.get_absolute_url()).context["moments"]]


@pytest.fixture
def entry(lexicon):
    return add_words(lexicon, 1)[0]


@pytest.fixture
def act(client_of, supervisor):
    def post(entry, action, **fields):
        form = {f"{action}-{name}": value for name, value in fields.items()}
        response = client_of(supervisor).post(entry.get_absolute_url(), form | {"action": action})
        entry.refresh_from_db()
        return response

    return post


def test_the_page_tells_where_the_score_came_from(lexicon, linguist, expert, supervisor, client_of):
    batch = one_batch(lexicon, linguist, expert, 5, share=100, raw=3, scaled=1.5, folded=2)
    play_round(batch)
    entry = batch.items.first().entry
    rule_on(entry, 0, by=supervisor, comment="A <name>.")
    assert sorted(kinds(client_of(supervisor), entry)) == [
        *("event", "round", "ruling", "score", "score", "source", "suggestion", "tag", "tag")
    ]
    page = client_of(supervisor).get(entry.get_absolute_url()).text
    assert "A &lt;name&gt;." in page
    assert "this word was in the sample" in page


def test_a_supervisor_who_is_the_linguist_learns_nothing_of_the_sample(
    lexicon, expert, supervisor, client_of
):
    batch = one_batch(lexicon, supervisor, expert)
    tag_all(batch, expert, lambda _: "not-a-word")
    sampled, other = (batch.items.filter(sampled_in=r).first().entry for r in (1, None))
    client = client_of(supervisor)
    assert kinds(client, sampled) == kinds(client, other) == ["source", "event"]


def test_a_supervisor_who_is_the_expert_sees_no_earlier_score(
    lexicon, linguist, supervisor, client_of
):
    first = one_batch(lexicon, linguist, None, 1, raw=2, scaled=2, folded=2)
    finish(first, linguist, lambda _: 2)
    entry = first.items.get().entry
    rule_on(entry, 2, by=supervisor)
    make_batches(lexicon, [entry.pk], linguists=[linguist], expert=supervisor, by=None)
    page = client_of(supervisor).get(entry.get_absolute_url()).text
    assert "own blind sample" in page
    assert "+2" not in page


def test_a_ruling_from_a_stale_page_is_refused_and_keeps_its_comment(entry, act):
    act(entry, "rule", score=0, after=0)
    refused = act(entry, "rule", score=2, after=0, comment="Plainly good.")
    assert (entry.score, entry.origin) == (0, "ruling")
    assert "Plainly good." in refused.text
    act(entry, "rule", score="none", after=refused.context["forms"]["rule"]["after"].value())
    assert entry.score is None


def test_a_correction_from_a_stale_page_is_refused(entry, act):
    seen = {"seen_spelling": entry.spelling, "seen_pos": entry.pos}
    act(entry, "correct", spelling="كتاب", pos="noun", **seen)
    assert "just corrected" in act(entry, "correct", spelling="قلم", pos="verb", **seen).text
    assert entry.spelling == "کتاب"


def test_a_word_is_retired_and_brought_back(entry, act):
    act(entry, "retire", retired="True")
    assert entry.retired
    act(entry, "retire", retired="False")
    assert not entry.retired


def test_a_word_is_added_once(lexicon, supervisor, client_of):
    url, word = reverse("add-entry", args=[lexicon.slug]), {"spelling": "قلم", "pos": "noun"}
    assert client_of(supervisor).post(url, word, follow=True).context["entry"].spelling == "قلم"
    assert "already has this spelling" in client_of(supervisor).post(url, word).text
