import pytest
from playwright.sync_api import expect

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from annotation.models import Ruling
from annotation.rulings.corrections import add_entry, set_retired
from annotation.rulings.services import rule_on
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from tests.lab import finish, one_batch, own_ids, play_round, truth, wrong
from tests.review import Reviewer

# The key comes once more, just as the next word appears.
BOUNCE = """addEventListener("DOMContentLoaded", () => {
  if (!sessionStorage.bounced) document.querySelector("[data-key=KeyG]").click();
  sessionStorage.bounced = 1;
})"""


@pytest.fixture
def reviewer(client_of, supervisor):
    return Reviewer(client_of(supervisor))


def scored(lexicon, linguist, scores):
    """Adds nouns, and has a linguist give them these scores."""
    ids = {add_entry(lexicon, word, "noun", by=None).pk: score for word, score in scores.items()}
    (batch,) = make_batches(lexicon, list(ids), linguists=[linguist], expert=None, by=None)
    finish(batch, linguist, ids.get)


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

    def press(*keys):
        page.wait_for_selector("#case[data-ready]")
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)

    def comment(text):
        page.keyboard.press("c")
        page.keyboard.type(f"{text}\n")

    page.goto("/lexicons/urdu/")
    expect(page.locator(".tabs .count")).to_have_text("3")
    page.get_by_role("link", name="Review", exact=True).click()
    page.wait_for_selector("#case[data-ready]")
    page.keyboard.press("p")
    comment("as a friend")
    page.add_init_script(BOUNCE)
    press("f")
    comment("not sent yet")
    assert Ruling.objects.count() == 1
    press("Space")
    press("Backspace")
    expect(page.locator("textarea")).to_have_value("not sent yet")
    press("Backspace")
    expect(page.locator("textarea")).to_have_value("as a friend")
    press("g")
    press("r")
    press("-", "1")
    expect(page.get_by_text("Nothing needs a decision")).to_be_visible()
    assert list(lexicon.entries.order_by("id").values_list("id", "pos", "score", "origin")) == [
        (misspelt, "adjective", 2, "ruling"),
        (hard, "noun", -1, "ruling"),
    ]
    home = page_of(linguist)
    home.goto("/")
    expect(home.locator("li", has_text="دوست")).to_contain_text("as a friend")


def test_only_what_needs_a_decision_is_counted(lexicon, linguist, expert, reviewer):
    batch = one_batch(lexicon, linguist, expert, 40)
    contested, flagged, plain, _ = own_ids(batch, expert)
    play_round(batch, wrong)
    assert reviewer.open().counts() == {}
    tags = [
        NewTag(contested, wrong(contested), contests=True, comment="I am sure"),
        NewTag(flagged, flag="cannot-judge"),
    ]
    save_tags(batch.pk, tags, by=linguist)
    assert reviewer.open().counts() == {"flags": 1, "contests": 1}
    assert "I am sure" in reviewer.open(reason="contests").page.text
    reviewer.decide(truth(contested))
    assert (reviewer.entry, reviewer.counts()) == (None, {"flags": 1})

    reviewer.go(f"/lexicons/urdu/rulings/{batch.items.get(entry=plain).pk}/").decide(0)
    assert Ruling.objects.get(entry=plain).batch == batch
    assert reviewer.entry.pk == flagged


def test_a_check_that_is_kept_or_ruled_stays_away_until_the_word_is_tagged_again(
    lexicon, linguist, reviewer
):
    scored(lexicon, linguist, {"مشکل": -2, "مشکلات": -1, "صاحب": 1})
    assert reviewer.open().entry is None
    assert reviewer.open(reason="checks").entry.spelling == "مشکلات"
    reviewer.decide(0, comment="It still clashes")
    assert reviewer.entry.spelling == "صاحب"
    reviewer.decide("keep", comment="Only a word of address")
    assert "Only a word of address" in reviewer.go(reviewer.page.context["back"]).page.text
    assert reviewer.open(reason="checks").entry is None
    assert dict(lexicon.entries.values_list("spelling", "origin")) == {
        "مشکل": "single-annotated",
        "مشکلات": "ruling",
        "صاحب": "single-annotated",
    }
    kept = lexicon.entries.get(spelling="صاحب")
    (again,) = make_batches(lexicon, [kept.pk], linguists=[linguist], expert=None, by=None)
    finish(again, linguist, lambda pk: 0)
    assert reviewer.open(reason="checks").entry == kept


def test_a_word_that_is_retired_from_a_check_comes_back_with_its_score(
    lexicon, linguist, supervisor, reviewer
):
    scored(lexicon, linguist, {"صاحب": 1})
    word = reviewer.open(reason="checks").entry
    assert ">Retired<" in reviewer.decide("retire", comment="A title").page.text
    assert not lexicon.entries.exists()
    assert "A title" in reviewer.go(reviewer.page.context["back"]).page.text
    set_retired(word, False, by=supervisor)
    assert lexicon.entries.values_list("score", "origin").get() == (1, "single-annotated")


def test_variants_are_merged_from_a_check_or_a_flag(lexicon, linguist, reviewer):
    scored(lexicon, linguist, {"خوش حال": 1, "خوشحال": 2, "دوست": 2})
    twin = reviewer.open(reason="checks").page.context["case"].twin
    reviewer.decide("merge")
    assert reviewer.entry is None
    assert lexicon.entries.exclude(spelling="دوست").get().score == twin.score

    typo = add_entry(lexicon, "دوصت", "noun", by=None)
    (batch,) = make_batches(lexicon, [typo.pk], linguists=[linguist], expert=None, by=None)
    save_tags(batch.pk, [NewTag(typo.pk, flag="not-a-word", proposed_spelling="دوست")], by=linguist)
    submit(batch, by=linguist)
    assert reviewer.open().decide("merge").entry is None
    kept = lexicon.entries.get(spelling="دوست")
    assert (kept.score, kept.variants.get()) == (2, typo)


@pytest.fixture
def flagged(lexicon, linguist, reviewer):
    """A flagged word's page is open."""
    finish(one_batch(lexicon, linguist, None, 1), linguist, lambda pk: "cannot-judge")
    return reviewer.open().entry


def test_a_ruling_brings_back_a_retired_word_only_knowingly(lexicon, supervisor, flagged, reviewer):
    assert "Give this word a score" in reviewer.decide("keep").page.text
    set_retired(flagged, True, by=supervisor)
    page = reviewer.decide(1, comment="my reason").page.text
    assert "Somebody else has just" in page and "my reason" in page
    assert not lexicon.entries.exists()
    reviewer.decide(1)
    assert lexicon.entries.get().score == 1


def test_a_ruling_from_an_old_batch_does_not_overwrite_a_later_one(
    lexicon, linguist, flagged, reviewer
):
    (again,) = make_batches(lexicon, [flagged.pk], linguists=[linguist], expert=None, by=None)
    finish(again, linguist, lambda pk: 2)
    assert "Somebody else has just" in reviewer.decide(-1).page.text
    assert "later batch" in reviewer.decide(-1).page.text
    assert lexicon.entries.get().score == 2


def test_a_ruling_in_a_later_batch_answers_an_earlier_flag(
    lexicon, linguist, supervisor, flagged, reviewer
):
    (again,) = make_batches(lexicon, [flagged.pk], linguists=[linguist], expert=None, by=None)
    rule_on(flagged, 1, by=supervisor)
    cancel(again, by=supervisor, reason="Not needed")
    assert reviewer.open().entry is None
    assert lexicon.entries.get().score == 1


@pytest.mark.parametrize("case", ["flags.{}.x", "checks.{}.plural_", "checks.{}.no_1", "flags.0."])
def test_a_damaged_address_is_not_found(flagged, reviewer, case):
    assert reviewer.open(case=case.format(flagged.pk)).page.status_code == 404
