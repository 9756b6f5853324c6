import pytest

from annotation.batches import decisions
from annotation.batches.making import make_batches, unbatched
from annotation.models import SeatRole, Tag
from lexicon_app.people.services import add_person
from tarazu_core.errors import Conflict, NotAllowed, TarazuError
from tests.lab import add_words, finish, one_batch, own_ids, play_round, tag_all, wrong


@pytest.fixture
def batch(lexicon, linguist, expert):
    return one_batch(lexicon, linguist, expert, 100)


def test_a_new_linguist_goes_on_from_the_tags_that_are_there(batch, linguist, expert, supervisor):
    tag_all(batch, linguist)
    decisions.reassign(batch, SeatRole.LINGUIST, supervisor, by=supervisor, reason="On leave")
    finish(batch, expert)
    assert {item.linguist_tag.author for item in batch.items.all()} == {linguist}
    assert batch.linguist == supervisor
    assert batch.events.last().own_batch


def test_nobody_who_has_been_on_one_side_takes_over_the_other(batch, expert, supervisor):
    decisions.reassign(batch, SeatRole.EXPERT, supervisor, by=supervisor, reason="Busy")
    with pytest.raises(TarazuError, match="other side"):
        decisions.reassign(batch, SeatRole.LINGUIST, expert, by=supervisor, reason="Free now")


def test_reassigning_a_held_batch_opens_a_new_round(batch, supervisor):
    for _ in range(3):
        play_round(batch, wrong)
    other = add_person("other", "linguist", by=None)
    decisions.reassign(batch, SeatRole.LINGUIST, other, by=supervisor, reason="Fresh eyes")
    batch.refresh_from_db()
    assert (batch.state, batch.round, batch.takes_tags_from(other)) == ("returned", 4, True)


def test_cancelling_frees_the_words_and_keeps_the_tags(batch, lexicon, linguist, supervisor):
    tag_all(batch, linguist)
    decisions.cancel(batch, by=supervisor, reason="Wrong list")
    assert (unbatched(lexicon).count(), Tag.objects.count()) == (100, 100)


def test_a_decision_needs_a_supervisor_a_reason_and_a_judged_round(batch, expert, supervisor):
    with pytest.raises(Conflict, match="held or returned"):
        decisions.override(batch, by=supervisor, reason="In a hurry")
    play_round(batch, wrong)
    with pytest.raises(NotAllowed):
        decisions.override(batch, by=expert, reason="Fine by me")
    with pytest.raises(TarazuError, match="reason"):
        decisions.override(batch, by=supervisor, reason=" ")


def test_a_decision_from_an_outdated_page_is_refused(batch, supervisor, client_of):
    play_round(batch, wrong)
    form = {"decision": "accept", "reason": "Round 1 was close", "version": batch.version}
    play_round(batch, wrong)
    page = client_of(supervisor).post(batch.get_absolute_url(), form)
    batch.refresh_from_db()
    assert batch.state == "returned"
    assert page.text.index("changed while you were looking") < page.text.index("What has happened")
    assert page.text.count("Round 1 was close") == 1


def test_a_batch_out_of_fresh_words_promises_no_fresh_sample(
    lexicon, linguist, expert, supervisor, client_of
):
    batch, client = one_batch(lexicon, linguist, expert, 10, share=100), client_of(supervisor)
    play_round(batch, wrong)
    assert "drawn again, so copying" in client.get(batch.get_absolute_url()).text
    decisions.return_batch(batch, by=supervisor, reason="We have talked it over")
    page = client.get(batch.get_absolute_url()).text
    assert "judged before" in page
    assert "judged on a fresh sample" not in page


def test_an_entry_is_in_one_open_batch_at_most(batch, lexicon, linguist):
    with pytest.raises(Conflict, match="already in an open batch"):
        make_batches(
            lexicon, own_ids(batch, linguist)[:1], linguists=[linguist], expert=None, by=None
        )


def test_the_form_deals_the_top_words_to_several_linguists(
    lexicon, linguist, expert, supervisor, client_of
):
    add_words(lexicon, 30, frequency=1)
    frequent = add_words(lexicon, 40, frequency=9)
    form = {"top": 40, "size": 10, "share": 10, "linguists": [linguist.pk, supervisor.pk]}
    client_of(supervisor).post("/lexicons/urdu/batches/new/", form | {"expert": expert.pk})
    assert [batch.linguist for batch in lexicon.batches.all()] == [linguist, supervisor] * 2
    assert set(lexicon.entries.exclude(items=None)) == set(frequent)


def test_the_form_says_what_the_gate_can_tell(lexicon, supervisor, client_of):
    page = client_of(supervisor).get("/lexicons/urdu/batches/odds/?top=500&size=500&share=10")
    assert all(
        figure in page.text for figure in ("38 must match", "6.6%", "22.3%", "53.1%", "81.4%")
    )
