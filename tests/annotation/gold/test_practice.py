import pytest
from playwright.sync_api import expect

from annotation.gold.practice import answer_practice, next_word, start_practice
from annotation.models import ScoreChange, Tag
from tarazu_core.errors import Conflict, TarazuError
from tests.lab import add_gold, key_for, one_batch, own_ids


def test_a_newcomer_practises_with_the_keys_and_then_gets_a_batch(
    page_of, lexicon, supervisor, linguist, expert
):
    gold = add_gold(lexicon, supervisor, 10)
    ids = dict(lexicon.entries.values_list("spelling", "id"))
    lexicon.needs_practice = True
    lexicon.save()
    with pytest.raises(Conflict, match="must pass a practice"):
        one_batch(lexicon, linguist, expert)
    page = page_of(linguist)
    page.goto("/")
    page.get_by_role("link", name="Urdu").click()
    for turn in range(10):
        page.wait_for_load_state()
        page.keyboard.press("Enter")
        expect(page.locator(".scale")).to_be_visible()
        page.wait_for_load_state()
        pk = ids[page.locator("#word").inner_text()]
        assert f"Note {pk}." not in page.content()
        misses = [("x", "a flag counts as a miss"), *[(key_for(0), "not right")] * 2]
        key, mark = misses[turn] if turn < 3 else (key_for(gold[pk]), "Right.")
        page.keyboard.press(key)
        expect(page.locator("#marked")).to_contain_text(mark)
        expect(page.locator("#marked")).to_contain_text(f"Note {pk}.")
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_text("7 of 10 answers had the right sign.")).to_be_visible()
    assert (Tag.given.count(), ScoreChange.objects.count()) == (0, 10)
    assert one_batch(lexicon, linguist, expert).linguist == linguist


def test_the_first_answer_stands_and_zeros_do_not_qualify(lexicon, supervisor, linguist, expert):
    gold = add_gold(lexicon, supervisor, 10)
    lexicon.needs_practice = True
    practice = start_practice(lexicon, by=linguist)
    assert start_practice(lexicon, by=linguist) == practice
    with pytest.raises(TarazuError):
        answer_practice(lexicon, next_word(practice).pk, 0, by=expert)
    while word := next_word(practice):
        answer_practice(lexicon, word.pk, 0, by=linguist)
        assert answer_practice(lexicon, word.pk, gold[word.entry_id], by=linguist).score == 0
    assert lexicon.practices.get().passed is False
    with pytest.raises(Conflict, match="must pass a practice"):
        one_batch(lexicon, linguist, expert)


def test_practice_never_shows_a_check_of_an_open_batch(lexicon, supervisor, linguist, expert):
    gold = add_gold(lexicon, supervisor)
    checks = {
        pk for _ in range(2) for pk in own_ids(one_batch(lexicon, linguist, expert), linguist)
    }
    practice = start_practice(lexicon, by=linguist)
    assert {word.entry_id for word in practice.answers.all()} == set(gold) - checks
    one_batch(lexicon, linguist, expert)  # it has to use some gold words again
    hidden = {pk for batch in lexicon.batches.all() for pk in own_ids(batch, linguist)}
    for word in practice.answers.filter(entry__in=hidden):
        with pytest.raises(TarazuError, match="no longer in your practice"):
            answer_practice(lexicon, word.pk, 0, by=linguist)
