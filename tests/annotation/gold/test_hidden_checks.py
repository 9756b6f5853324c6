import csv
import re

import pytest

from annotation.batches import decisions
from annotation.batches.making import make_batches
from annotation.batches.panels import make_panels
from annotation.blindness import visible_entries
from annotation.gold.checks import gold_agreement
from annotation.gold.words import NewGold, make_gold, take_back_gold
from annotation.models import Item, SeatRole
from annotation.people.aside import set_aside
from annotation.people.profiles import profile_of
from annotation.rulings.corrections import add_entry
from annotation.tagging.saving import NewTag, save_tags
from lexicon_app.people.services import add_person
from tests.lab import (
    add_gold,
    add_raters,
    add_words,
    finish,
    one_batch,
    one_panel,
    own_ids,
    play_round,
    tag_all,
    truth,
    wrong,
)


@pytest.fixture
def gold(lexicon, supervisor):
    return add_gold(lexicon, supervisor)


def missing(count, gold, batch, person, others=truth):
    """Answers that are wrong on so many of the checks. The first miss is a flag."""
    checks = [pk for pk in own_ids(batch, person) if pk in gold]
    given = {pk: -gold[pk] if at < count else gold[pk] for at, pk in enumerate(checks)}
    if count:
        given[checks[0]] = "cannot-judge"
    return lambda pk: given[pk] if pk in given else others(pk)


def test_checks_are_in_no_sample_size_score_or_queue(lexicon, gold, linguist, expert, api_of):
    batch = one_batch(lexicon, linguist, expert, share=100)
    words = api_of(linguist).get(f"/api/v1/batches/{batch.pk}/entries/").json()["results"]
    checks = [word for word in words if word["id"] in gold]
    assert (batch.size, batch.sample_size, len(words), len(checks)) == (40, 40, 50, 10)
    assert not set(own_ids(batch, expert)) & set(gold)
    assert len({str(word | {"id": 0, "word": ""}) for word in words}) == 1
    ordinary = [word["id"] for word in words if word not in checks]
    assert ordinary != sorted(ordinary)

    play_round(batch, missing(3, gold, batch, linguist))
    assert batch.state == "accepted"
    assert dict(lexicon.entries.filter(pk__in=gold).values_list("id", "score")) == gold
    assert not Item.dealt.filter(awaits_ruling=True).exists()
    assert sum(answer.is_right for answer in gold_agreement(lexicon)[linguist.pk]) == 7

    later = one_batch(lexicon, linguist, expert, folded=1, raw=1, scaled=0.5)
    again = api_of(linguist).get(f"/api/v1/batches/{later.pk}/entries/").json()["results"]
    assert not {word["id"] for word in again} & {word["id"] for word in checks}
    assert {word["suggestion"] for word in again} == {1}


def test_four_misses_hold_the_batch_and_it_keeps_saying_why(
    lexicon, gold, linguist, expert, supervisor, client_of
):
    batch = one_batch(lexicon, linguist, expert)
    dealt = own_ids(batch, linguist)
    play_round(batch, missing(4, gold, batch, linguist, others=wrong))
    assert batch.state == "held"
    for url in (batch.get_absolute_url(), batch.rounds.get().get_absolute_url()):
        assert ">6/10</bdi> got the right sign" in client_of(linguist).get(url).text
    missed = lexicon.entries.get(pk=next(pk for pk in dealt if pk in gold)).spelling
    assert missed in client_of(supervisor).get(batch.get_absolute_url()).text
    assert missed not in client_of(linguist).get(batch.get_absolute_url()).text

    successor = add_person("successor", "linguist", by=None)
    decisions.reassign(batch, SeatRole.LINGUIST, successor, by=supervisor, reason="Left.")
    assert own_ids(batch, successor) == dealt
    assert batch.seat_of(successor).tags_this_round().count() == 50
    assert gold_agreement(lexicon) == {}
    play_round(batch, missing(0, gold, batch, successor))
    assert batch.state == "accepted"
    assert "too few of the hidden checks" in client_of(successor).get(batch.get_absolute_url()).text


def test_a_word_taken_back_no_longer_counts_and_29_hide_none(lexicon, gold, linguist, supervisor):
    held, passed = (one_batch(lexicon, linguist, None) for _ in range(2))
    finish(held, linguist, missing(4, gold, held, linguist))
    first = [pk for pk in own_ids(passed, linguist) if pk in gold][:2]
    take_back_gold(lexicon, first, by=supervisor)
    finish(passed, linguist, missing(4, gold, passed, linguist))
    assert (held.state, passed.state) == ("held", "accepted")
    make_gold(lexicon, [NewGold(first[0])], by=supervisor)
    assert len(own_ids(one_batch(lexicon, linguist, None), linguist)) == 40


def test_one_rater_s_misses_hold_a_panel_and_leave_its_alpha(
    lexicon, gold, linguist, expert, supervisor
):
    add_words(lexicon, 20)
    [batch] = make_panels(lexicon, raters=[linguist, expert], by=None)
    finish(batch, linguist, missing(0, gold, batch, linguist))
    finish(batch, expert, missing(9, gold, batch, expert))
    alpha = batch.rounds.get().report["statistics"]["alpha_interval"]
    assert (batch.state, batch.last_hold().detail, alpha) == ("held", "1/10", 1)
    decisions.override(batch, by=supervisor, reason="Seen.")
    after = lexicon.entries.filter(pk__in=gold)
    assert {(entry.score == gold[entry.pk], bool(entry.ratings)) for entry in after} == {
        (True, False)
    }


def test_a_hint_does_not_give_the_score_of_a_check(lexicon, supervisor, linguist, client_of):
    neutral = add_words(lexicon, 29)
    base, plural = (add_entry(lexicon, word, "noun", by=None) for word in ("مشکل", "مشکلات"))
    words = [NewGold(base.pk, -1), *(NewGold(entry.pk, 0) for entry in neutral)]
    make_gold(lexicon, words, by=supervisor)
    [batch] = make_batches(lexicon, [plural.pk], linguists=[linguist], expert=None, by=None)
    assert base.pk in own_ids(batch, linguist)  # the one polar gold word
    hints = client_of(linguist).get(f"/batches/{batch.pk}/hints/").json()
    assert [hint["related"]["score"] for own in hints.values() for hint in own] == [None, None]


@pytest.mark.parametrize("as_rater", [False, True])
def test_no_page_tells_a_seated_supervisor_s_checks_from_their_words(
    lexicon, gold, supervisor, linguist, client_of, as_rater
):
    ids = [entry.pk for entry in add_words(lexicon, 5)]
    if as_rater:
        [batch] = make_panels(lexicon, ids, raters=[supervisor, linguist], by=None)
    else:
        [batch] = make_batches(lexicon, ids, linguists=[supervisor], expert=None, by=None)
    tag_all(batch, supervisor)
    dealt, client = lexicon.entries.filter(pk__in=own_ids(batch, supervisor)), client_of(supervisor)
    assert not visible_entries(supervisor).filter(pk__in=dealt).exists()
    base = f"/lexicons/{lexicon.slug}"
    for url in (
        batch.get_absolute_url(),
        *(f"{base}/words/{end}" for end in ("gold/", "?state=accepted", "?state=tagging")),
        *(f"{base}/export/{end}" for end in ("entries/", "entries/?scores=all", "tags/")),
    ):
        text = client.get(url).getvalue().decode()
        assert len({entry.spelling in text for entry in dealt}) == 1, url
    rows = csv.reader(client.get(f"{base}/export/entries/").getvalue().decode().splitlines())
    spellings = {entry.spelling for entry in dealt}
    assert len({tuple(row[1:]) for row in rows if row[0] in spellings}) == 1
    pages = set()
    for entry in dealt:
        main = client.get(entry.get_absolute_url()).text.split("<main")[1]
        pages.add(re.sub(r"<[^>]*>|\d|\s|" + entry.spelling, "", main))
    assert len(pages) == 1


def test_checks_are_taken_from_among_the_batch_s_own_ids(lexicon, gold, supervisor, linguist):
    before = add_words(lexicon, 5)
    among = add_gold(lexicon, supervisor, 8)
    after = add_words(lexicon, 5)
    add_words(lexicon, 20)
    add_gold(lexicon, supervisor, 10)
    ids = [entry.pk for entry in before + after]
    [batch] = make_batches(lexicon, ids, linguists=[linguist], expert=None, by=None)
    assert set(own_ids(batch, linguist)) == {*ids, *among, *sorted(gold)[-2:]}


@pytest.mark.parametrize(("misses", "state"), [(3, "accepted"), (4, "held")])
def test_a_rater_who_left_is_checked_as_long_as_their_answers_count(
    lexicon, gold, supervisor, misses, state
):
    gone, *others = add_raters(3)
    batch = one_panel(lexicon, [gone, others[0]], 20)
    checks = [pk for pk in own_ids(batch, gone) if pk in gold]
    save_tags(batch.pk, [NewTag(pk, -gold[pk]) for pk in checks[:misses]], by=gone)
    why = {"by": supervisor, "reason": "Left."}
    decisions.reassign(batch, SeatRole.RATER, others[1], leaving=gone, **why)
    for rater in others:
        finish(batch, rater, missing(0, gold, batch, rater))
    assert batch.state == state
    assert bool(profile_of(gone, lexicon, supervisor).reasons) == (state == "held")
    if state == "held":
        set_aside(lexicon, gone, True, **why)
        decisions.return_batch(batch, **why)
        decisions.close_panel(batch, **why)
        batch.refresh_from_db()
        assert batch.state == "accepted"


def test_a_supervisor_who_is_the_expert_sees_the_misses(
    lexicon, gold, linguist, supervisor, client_of
):
    batch = one_batch(lexicon, linguist, supervisor)
    play_round(batch, missing(4, gold, batch, linguist))
    assert "6 of 10 answers had" in client_of(supervisor).get(batch.get_absolute_url()).text


def test_an_accepted_panel_s_pages_do_not_tell_a_rater_its_checks(
    lexicon, gold, supervisor, client_of
):
    raters = add_raters(2)
    batch = one_panel(lexicon, raters, 20)
    for rater in raters:
        finish(batch, rater, missing(0, gold, batch, rater))
    dealt, report = lexicon.entries.filter(pk__in=own_ids(batch, rater)), batch.rounds.get()
    assert batch.state == "accepted"
    for url in batch.get_absolute_url(), *(report.get_absolute_url() + end for end in ("", "csv/")):
        text = client_of(rater).get(url).getvalue().decode()
        assert len({entry.spelling in text for entry in dealt}) == 1, url
    assert client_of(supervisor).get(url).status_code == 200


def test_the_lists_of_batches_and_gold_words_download(lexicon, gold, supervisor, client_of):
    def rows(page, name):
        saved = client_of(supervisor).get(f"/lexicons/urdu/{page}/", {"download": f"{name}.csv"})
        return list(csv.DictReader(saved.getvalue().decode("utf-8-sig").splitlines()))

    entry = lexicon.entries.get(pk=min(gold))
    make_gold(lexicon, [NewGold(entry.pk, gold[entry.pk], "Plainly so")], by=supervisor)
    words = {row["Word"]: row for row in rows("words/gold", "gold-words")}
    own = words[entry.spelling]
    assert len(words) == len(gold)
    assert (int(own["Score"]), own["Note for practice"]) == (gold[entry.pk], "Plainly so")

    raters = add_raters(2)
    tag_all(one_panel(lexicon, raters, 20), raters[0])
    [row] = rows("batches", "batches")
    assert re.findall(r"\d+ of \d+", str(row)) == ["30 of 30", "0 of 30"]
