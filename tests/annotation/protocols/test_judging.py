import threading
from decimal import Decimal

import pytest
from django.db import connection

from annotation.batches import decisions
from annotation.batches.making import make_batches
from annotation.models import Item, ScoreChange
from annotation.releases.services import make_release
from annotation.rulings.services import rule_on
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit, take_back
from lexicon_app.models import Entry
from tarazu_core.errors import Conflict
from tests.lab import add_words, finish, one_batch, own_ids, play_round, tag_all, truth, wrong


def missing_on(entry_ids):
    return lambda pk: wrong(pk) if pk in entry_ids else truth(pk)


def accepted(lexicon):
    return {e.pk: (e.score, e.origin) for e in lexicon.entries.exclude(score=None)}


@pytest.mark.parametrize(
    ("words", "matches", "state"),
    [(400, 30, "accepted"), (400, 29, "returned"), (500, 37, "returned"), (500, 38, "accepted")],
)
def test_the_threshold_is_exact(lexicon, linguist, expert, words, matches, state):
    batch = one_batch(lexicon, linguist, expert, words)
    play_round(batch, missing_on(own_ids(batch, expert)[matches:]))
    assert (batch.state, batch.rounds.first().matches) == (state, matches)


def test_the_expert_may_submit_first_and_an_unfinished_side_may_not(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert, 200)
    finish(batch, expert)
    with pytest.raises(Conflict, match="200 words still need"):
        submit(batch, by=linguist)
    finish(batch, linguist)
    assert batch.state == "accepted"


def test_copying_the_experts_answers_passes_nothing(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert, 100)
    first = own_ids(batch, expert)
    play_round(batch, wrong)
    assert (batch.state, batch.round, accepted(lexicon)) == ("returned", 2, {})
    assert not set(first) & set(own_ids(batch, expert))
    play_round(batch, lambda pk: truth(pk) if pk in first else wrong(pk))
    report = batch.rounds.get(number=2).report
    assert (batch.state, report["revised"], report["pooled"]["sample_size"]) == ("returned", 0, 20)
    play_round(batch)
    assert batch.rounds.get(number=3).report["revised"] == 80


def test_a_third_failed_round_holds_the_batch(lexicon, linguist, expert, supervisor):
    batch = one_batch(lexicon, linguist, expert)
    for _ in range(3):
        play_round(batch, wrong)
    assert (batch.state, batch.round, batch.events.last().kind) == ("held", 3, "held-rounds")
    decisions.override(batch, by=supervisor, reason="Close enough")
    sampled = set(batch.items.exclude(sampled_in=None).values_list("entry_id", flat=True))
    assert accepted(lexicon) == {
        pk: ((truth if pk in sampled else wrong)(pk), "override") for pk in own_ids(batch, linguist)
    }


def test_a_batch_out_of_fresh_words_is_held_and_can_still_be_returned(
    lexicon, linguist, expert, supervisor
):
    batch = one_batch(lexicon, linguist, expert, 10, share=100)
    play_round(batch, wrong)
    assert batch.events.last().kind == "held-words"
    decisions.return_batch(batch, by=supervisor, reason="We have talked it over")
    with pytest.raises(Conflict, match="10 words"):
        submit(batch, by=expert)
    play_round(batch)
    assert (batch.state, batch.rounds.last().report["redrawn"]) == ("accepted", 10)


def test_tagging_everything_zero_is_held_for_its_kappa(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert, 100)
    polar = own_ids(batch, expert)[:2]
    play_round(batch, lambda pk: 0, lambda pk: 2 if pk in polar else 0)
    judged = batch.rounds.get()
    assert (batch.state, judged.passed, judged.report["statistics"]["kappa"]) == ("held", True, 0)


def test_an_undefined_kappa_holds_nothing(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, lambda pk: 0, lambda pk: 0)
    assert (batch.state, batch.rounds.get().report["statistics"]["kappa"]) == ("accepted", None)


def test_an_open_round_keeps_the_threshold_that_it_opened_with(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert, 200)
    lexicon.threshold = Decimal(100)
    lexicon.save()
    play_round(batch, missing_on(own_ids(batch, expert)[:1]))
    assert batch.state == "accepted"


def test_a_score_is_the_ruling_else_the_experts_else_the_linguists(
    lexicon, linguist, expert, supervisor
):
    batch = one_batch(lexicon, linguist, expert, 300)
    ruled, disputed, both_flag, expert_flags, *_ = sample = own_ids(batch, expert)
    plain, flagged = [pk for pk in own_ids(batch, linguist) if pk not in sample][:2]
    rule_on(Entry.objects.get(pk=ruled), wrong(ruled), by=supervisor)
    assert accepted(lexicon) == {}
    ours = {disputed: wrong(disputed), both_flag: "not-a-word", flagged: "cannot-judge"}
    theirs = {both_flag: "wrong-pos", expert_flags: "cannot-judge"}
    play_round(batch, lambda pk: ours.get(pk, truth(pk)), lambda pk: theirs.get(pk, truth(pk)))

    scores = accepted(lexicon)
    assert batch.rounds.get().matches == 28
    assert scores[ruled] == (wrong(ruled), "ruling")
    assert scores[disputed] == (truth(disputed), "expert")
    assert scores[plain] == (truth(plain), "linguist")
    assert set(own_ids(batch, linguist)) - set(scores) == {both_flag, expert_flags, flagged}
    waiting = Item.objects.filter(awaits_ruling=True).values_list("entry_id", flat=True)
    assert set(waiting) == {disputed, both_flag, expert_flags, flagged}
    rule_on(Entry.objects.get(pk=flagged), 0, by=supervisor)
    assert accepted(lexicon)[flagged] == (0, "ruling")


def test_work_done_alone_can_go_through_the_gate_later(lexicon, linguist, expert):
    alone = one_batch(lexicon, linguist, None, 100)
    finish(alone, linguist, wrong)
    ids = own_ids(alone, linguist)
    (again,) = make_batches(lexicon, ids, linguists=[linguist], expert=expert, by=None)
    assert accepted(lexicon) == {pk: (wrong(pk), "single-annotated") for pk in ids}
    play_round(again)
    assert [score for score, _ in accepted(lexicon).values()] == list(map(truth, accepted(lexicon)))
    assert ScoreChange.objects.count() == 200


@pytest.mark.parametrize(("score", "state"), [(1, "accepted"), (-1, "held")])
def test_an_audit_puts_imported_scores_before_the_gate(lexicon, expert, score, state):
    ids = [entry.pk for entry in add_words(lexicon, 30)]
    lexicon.entries.update(score=1, origin="imported")
    (batch,) = make_batches(lexicon, ids, linguists=[], expert=expert, by=None)
    finish(batch, expert, lambda pk: score)
    assert batch.state == state
    assert lexicon.entries.filter(score=1, origin="imported").count() == (27 if score == 1 else 30)


def test_a_submitted_side_is_closed_until_it_is_taken_back(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert)
    finish(batch, linguist)
    change = [NewTag(own_ids(batch, linguist)[0], 2)]
    with pytest.raises(Conflict, match="already submitted"):
        save_tags(batch.pk, change, by=linguist)
    take_back(batch, by=linguist)
    assert save_tags(batch.pk, change, by=linguist)[0].status == "saved"


def test_a_second_click_on_submit_does_not_submit_the_next_round(lexicon, linguist, expert):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, wrong)
    with pytest.raises(Conflict, match="round is over"):
        submit(batch, by=linguist, round_number=1)


def test_submitting_at_the_same_moment_gives_one_verdict(
    transactional_db, lexicon, linguist, expert
):
    batch = one_batch(lexicon, linguist, expert)
    tag_all(batch, linguist, wrong)
    tag_all(batch, expert)
    together = threading.Barrier(2)

    def press_submit(person):
        together.wait()
        submit(batch, by=person)
        connection.close()

    threads = [threading.Thread(target=press_submit, args=[p]) for p in (linguist, expert)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert list(batch.rounds.values_list("number", "outcome")) == [(1, "returned"), (2, "")]


def test_a_lucky_sample_does_not_pass_a_batch_of_zeros(lexicon, linguist, expert, client_of):
    batch = one_batch(lexicon, linguist, expert, 300)
    polar = own_ids(batch, expert)[:7]
    play_round(batch, lambda pk: int(pk in polar[:4]), lambda pk: int(pk in polar))
    assert (batch.state, batch.last_hold().kind, accepted(lexicon)) == ("held", "held-zeros", {})
    report = client_of(linguist).get(batch.rounds.get().get_absolute_url()).text
    assert "4 of 300 in the batch, against 7 of 30 in the sample" in report


def test_a_round_keeps_the_rule_of_matching_that_it_opened_with(
    lexicon, linguist, expert, supervisor, client_of
):
    exact = one_batch(lexicon, linguist, expert, 40, share=50)
    lexicon.match_rule = "near"
    lexicon.save()
    near = one_batch(lexicon, linguist, expert, 40, share=100)
    for batch in (exact, near):
        play_round(batch, lambda pk: min(2, truth(pk) + 1))
    assert (exact.state, near.state) == ("returned", "accepted")
    client, rule = client_of(supervisor), "within one step, and not of opposite sign"
    assert rule in client.get(near.rounds.get().get_absolute_url()).text
    assert rule not in client.get(exact.rounds.first().get_absolute_url()).text
    odds = client.get(f"/lexicons/{lexicon.slug}/batches/odds/?top=25&size=25&share=10").text
    assert rule in odds
    assert "A sample of 3 is too small" in odds
    statement = make_release(lexicon, "1", licence="CC0", by=supervisor).statement
    assert "75% of scores within one step and not of opposite sign" in statement
