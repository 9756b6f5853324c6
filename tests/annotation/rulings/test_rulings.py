import pytest
from playwright.sync_api import expect

from annotation.batches.making import make_batches
from annotation.rulings.corrections import add_entry, correct_entry, set_retired
from annotation.rulings.services import awaiting_ruling, rule_on
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from lexicon_app.models import Entry
from tarazu_core.errors import Conflict, TarazuError
from tests.lab import finish, one_batch, own_ids, play_round, truth, wrong


def test_the_queue_is_worked_from_the_keyboard(lexicon, linguist, supervisor, page_of):
    batch = one_batch(lexicon, linguist, None, 3)
    misspelt, junk, hard = own_ids(batch, linguist)
    flags = [
        NewTag(misspelt, flag="not-a-word", proposed_spelling="دوست", proposed_pos="adjective"),
        NewTag(junk, flag="not-a-word"),
        NewTag(hard, flag="cannot-judge"),
    ]
    save_tags(batch.pk, flags, by=linguist)
    submit(batch, by=linguist)
    page = page_of(supervisor)
    page.goto("/lexicons/urdu/rulings/")
    page.keyboard.press("p")
    page.keyboard.press("c")
    page.keyboard.type("as a friend\n")
    for key in ("g", "r", "Space", "-", "1"):
        if key == "-":
            page.keyboard.press(key)
            continue
        with page.expect_navigation():
            page.keyboard.press(key)
    expect(page.get_by_text("Nothing waits")).to_be_visible()
    assert list(lexicon.entries.order_by("id").values_list("id", "pos", "score", "origin")) == [
        (misspelt, "adjective", 2, "ruling"),
        (hard, "noun", -1, "ruling"),
    ]
    home = page_of(linguist)
    home.goto("/")
    expect(home.locator("li", has_text="دوست")).to_contain_text("as a friend")


def test_a_second_supervisor_cannot_overwrite_a_ruling_unseen(lexicon, linguist, supervisor):
    batch = one_batch(lexicon, supervisor, None, 1)
    finish(batch, supervisor)
    entry = lexicon.entries.get()
    assert rule_on(entry, 1, by=supervisor, after=0).own_batch
    with pytest.raises(Conflict, match="just ruled"):
        rule_on(entry, -1, by=supervisor, after=0)
    assert lexicon.entries.get().score == 1


def test_a_disagreement_leaves_the_queue_when_the_linguist_comes_round(
    lexicon, linguist, expert, supervisor
):
    batch = one_batch(lexicon, linguist, expert)
    conceded, *others = own_ids(batch, expert)
    play_round(batch, wrong)
    save_tags(batch.pk, [NewTag(conceded, truth(conceded))], by=linguist)
    assert [item.entry_id for item in awaiting_ruling(supervisor)] == others


def test_a_ruling_in_an_open_batch_leaves_the_earlier_score_alone(lexicon, linguist, supervisor):
    finish(one_batch(lexicon, linguist, None, 1), linguist, lambda pk: 2)
    entry = lexicon.entries.get()
    (again,) = make_batches(lexicon, [entry.pk], linguists=[linguist], expert=None, by=None)
    rule_on(entry, -2, by=supervisor)
    assert lexicon.entries.get().score == 2
    finish(again, linguist)
    assert lexicon.entries.get().score == -2


def test_a_correction_neither_duplicates_an_entry_nor_overwrites_another(lexicon, supervisor):
    add_entry(lexicon, "کتاب", "noun", by=supervisor)
    entry = add_entry(lexicon, "کتب", "noun", by=supervisor)
    with pytest.raises(TarazuError, match="already has"):
        correct_entry(entry, "\u0643تاب", "noun", by=supervisor)
    correct_entry(entry, "کُتب", "noun", by=supervisor)
    with pytest.raises(Conflict):
        correct_entry(entry, "کتب", "verb", by=supervisor)
    assert Entry.objects.values_list("spelling", "key").get(pk=entry.pk) == ("کُتب", "کتب")


@pytest.fixture
def open_ruling(lexicon, linguist, supervisor, client_of):
    """Opens a flagged word's page, and gives a way to send that page's form later."""
    finish(one_batch(lexicon, linguist, None, 1), linguist, lambda pk: "cannot-judge")
    client = client_of(supervisor)
    url = client.get("/lexicons/urdu/rulings/").url

    def look():
        shown = client.get(url).context["form"].initial
        return lambda verdict: client.post(url, shown | {"verdict": verdict})

    return look


def test_a_ruling_brings_back_a_retired_word_only_knowingly(lexicon, supervisor, open_ruling):
    send = open_ruling()
    set_retired(lexicon.entries.get(), True, by=supervisor)
    assert "Somebody else has just" in send(1).text
    assert not lexicon.entries.exists()
    open_ruling()(1)
    assert lexicon.entries.get().score == 1


def test_a_ruling_from_an_old_batch_does_not_overwrite_a_later_one(lexicon, linguist, open_ruling):
    send, ids = open_ruling(), [lexicon.entries.get().pk]
    (again,) = make_batches(lexicon, ids, linguists=[linguist], expert=None, by=None)
    finish(again, linguist, lambda pk: 2)
    assert "later batch" in send(-1).text
    assert lexicon.entries.get().score == 2
