import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.checks.relations import relations_in, store_relations
from annotation.rulings.corrections import add_entry, correct_entry, set_retired
from intake.imports.store import store_import
from lexicon_app.guidelines.services import change_guideline
from tarazu_core.formats.candidates import Candidate
from tests.lab import finish, tag_all

WORDS = {"مشکل": "noun", "مشکلات": "noun", "صاحب": "noun"}


@pytest.fixture
def words(lexicon):
    return [add_entry(lexicon, word, pos, by=None).pk for word, pos in WORDS.items()]


def batch_of(lexicon, ids, linguist, expert=None):
    return make_batches(lexicon, ids, linguists=[linguist], expert=expert, share=100, by=None)[0]


@pytest.fixture
def hints(client_of):
    def ask(batch, user):
        found = client_of(user).get(reverse("batch-hints", args=[batch.pk])).json()
        return {int(pk): each for pk, each in found.items()}

    return ask


@pytest.fixture
def findings(client_of, lexicon, supervisor):
    def ask(**query):
        page = client_of(supervisor).get(reverse("checks", args=[lexicon.slug]), query, follow=True)
        return {check: count for check, _, count in page.context["tools"]["checks"] if count}

    return ask


def test_both_words_of_a_pair_get_a_hint_and_a_title_gets_its_own(lexicon, words, linguist, hints):
    singular, plural, title = words
    found = hints(batch_of(lexicon, words, linguist), linguist)
    (hint,) = found[plural]
    assert hint["guideline"] == 5
    assert hint["related"] == {"id": singular, "word": "مشکل", "pos": "noun", "score": None}
    assert [-1, -2] in hint["clashes"]
    assert [-2, -1] not in hint["clashes"]
    assert [-2, -1] in found[singular][0]["clashes"]
    assert found[title][0]["clashes"] == [[-2, -2], [-1, -1], [0, 0], [1, 1]]


def test_another_part_of_speech_is_a_note(lexicon, words, linguist, hints):
    adjective = add_entry(lexicon, "مشکل", "adjective", by=None).pk
    (note,) = hints(batch_of(lexicon, [adjective], linguist), linguist)[adjective]
    assert (note["guideline"], note["related"]["pos"], note["clashes"]) == (3, "noun", [])


def test_another_linguists_tag_counts_only_once_it_is_accepted(
    lexicon, words, linguist, expert, hints
):
    theirs, ours = batch_of(lexicon, words[:1], expert), batch_of(lexicon, words[1:], linguist)
    tag_all(theirs, expert, lambda _: -2)
    assert hints(ours, linguist)[words[1]][0]["related"]["score"] is None
    finish(theirs, expert, lambda _: -2)
    assert hints(ours, linguist)[words[1]][0]["related"]["score"] == -2


def test_an_expert_learns_no_score_of_their_sample_even_as_a_supervisor(
    lexicon, words, linguist, supervisor, hints, findings
):
    finish(batch_of(lexicon, words, linguist), linguist, lambda pk: 2 if pk == words[0] else 1)
    assert findings() == {"plural": 1, "title": 1}
    again = batch_of(lexicon, words, linguist, supervisor)
    tag_all(again, linguist, lambda _: 1)
    assert {h["related"]["score"] for each in hints(again, supervisor).values() for h in each} == {
        None
    }
    assert findings() == findings(batch=again.number) == {}


def test_the_report_uses_open_work_and_can_keep_to_one_batch(lexicon, words, linguist, findings):
    pair, title = batch_of(lexicon, words[:2], linguist), batch_of(lexicon, words[2:], linguist)
    tag_all(pair, linguist, lambda pk: -2 if pk == words[0] else -1)
    tag_all(title, linguist, lambda _: 0)
    assert findings() == {"plural": 1, "title": 1}
    assert findings(batch=pair.number) == {"plural": 1}


def test_a_check_ends_with_its_guideline_or_its_word(
    lexicon, words, linguist, supervisor, findings
):
    finish(batch_of(lexicon, words, linguist), linguist, lambda pk: 2 if pk == words[0] else 1)
    change_guideline(lexicon, 6, None, seen_version=1, by=supervisor)
    assert findings() == {"plural": 1}
    set_retired(lexicon.entries.get(pk=words[0]), True, by=supervisor)
    assert findings() == {}


def test_the_findings_can_go_to_a_new_batch(lexicon, words, linguist, supervisor, client_of):
    finish(batch_of(lexicon, words, linguist), linguist, lambda pk: 2 if pk == words[0] else 1)
    url = reverse("checks", args=[lexicon.slug])
    page = client_of(supervisor).get(url, {"check": "plural", "send": 1}, follow=True)
    assert page.context["form"].initial["entries"] == f"{words[1]},{words[0]}"


def test_the_pairs_follow_each_kind_of_change_to_the_words(lexicon, words, supervisor):
    def pairs():
        found = relations_in(lexicon).values()
        return {f"{a.spelling} {b.spelling}" for each in found for a, b in each if a != b}

    assert pairs() == {"مشکلات مشکل"}
    bad = add_entry(lexicon, "بد", "adjective", by=None)
    add_entry(lexicon, "بدترین", "adjective", by=None)
    assert pairs() == {"مشکلات مشکل", "بدترین بد"}
    correct_entry(lexicon.entries.get(spelling="مشکل"), "کتاب", "noun", by=supervisor)
    assert pairs() == {"بدترین بد"}
    store_import(lexicon, [Candidate("کتابیں", "noun")], by=None, name="more", kind="file")
    set_retired(bad, True, by=supervisor)
    assert pairs() == {"کتابیں کتاب"}


def test_the_worker_stores_a_large_lexicons_pairs_until_its_words_change(
    lexicon, words, monkeypatch
):
    monkeypatch.setattr("annotation.checks.relations.MOST_FOUND_AT_ONCE", 2)
    store_relations()
    with monkeypatch.context() as patch:
        patch.delattr("annotation.checks.relations.Vocabulary")
        stored = relations_in(lexicon)
    lexicon.entries_changed()
    assert relations_in(lexicon) == stored
    assert sum(map(len, stored.values())) == 2
    add_entry(lexicon, "حضرت", "noun", by=None)
    assert sum(map(len, relations_in(lexicon).values())) == 3
