import pytest
from django.urls import reverse

from lexicon_app.guidelines.services import (
    add_guideline,
    change_guideline,
    changes_since,
    guidelines_of,
)
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.errors import NotAllowed

RULE = {"text": "Names of places stay 0.", "translation": "", "examples": []}


def rules(lexicon):
    lexicon.refresh_from_db()
    return {rule["number"]: rule for rule in guidelines_of(lexicon)}


@pytest.fixture
def save(client_of, supervisor):
    def post(lexicon, number=0, **fields):
        form = {"seen_version": 1, "form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0} | fields
        url = reverse("edit-guideline", args=[lexicon.slug])
        return client_of(supervisor).post(f"{url}?number={number}", form)

    return post


def test_an_edit_is_a_new_version_and_the_old_one_stays(lexicon, save):
    save(lexicon, 6, text="Ranks take +1.", **{"form-0-word": "میز", "form-0-score": "0"})
    assert rules(lexicon)[6]["examples"] == [{"word": "میز", "gloss": "", "score": 0}]
    assert lexicon.guideline_version == 2
    assert guidelines_of(lexicon, 1)[5]["text"].startswith("Ranks, titles")


def test_saving_without_a_change_makes_no_version(lexicon, save):
    first = rules(lexicon)[1]
    assert save(lexicon, 1, text=first["text"], translation=first["translation"]).status_code == 302
    lexicon.refresh_from_db()
    assert lexicon.guideline_version == 1


def test_a_number_is_never_reused(lexicon, supervisor):
    change_guideline(lexicon, 2, None, seen_version=1, by=supervisor)
    change_guideline(lexicon, 8, None, seen_version=1, by=supervisor)
    add_guideline(lexicon, RULE, by=supervisor)
    assert list(rules(lexicon)) == [1, 3, 4, 5, 6, 7, 9]


def test_the_second_of_two_editors_is_told_and_keeps_their_text(lexicon, save):
    save(lexicon, 1, text="First editor.")
    page = save(lexicon, 1, text="Second editor.").text
    assert "First editor." in page
    assert "Second editor." in page
    assert 'name="seen_version" value="2"' in page
    assert rules(lexicon)[1]["text"] == "First editor."


def test_an_example_needs_a_score(lexicon, save):
    assert "Give the example a score" in save(lexicon, text="New.", **{"form-0-word": "میز"}).text


def test_a_linguist_reads_what_changed_but_cannot_edit(lexicon, linguist, client_of, save):
    save(lexicon, 6, text="Ranks, titles and words of respect take a <b>top</b> score.")
    page = client_of(linguist).get(reverse("guidelines", args=[lexicon.slug])).text
    assert "<del>high</del> <ins>&lt;b&gt;top&lt;/b&gt;</ins>" in page
    assert "/guidelines/edit/" not in page
    with pytest.raises(NotAllowed):
        add_guideline(lexicon, RULE, by=linguist)


def test_changes_are_counted_from_the_version_last_tagged_under(lexicon, supervisor):
    add_guideline(lexicon, RULE, by=supervisor)
    change_guideline(lexicon, 2, None, seen_version=2, by=supervisor)
    lexicon.refresh_from_db()
    told = [
        [(c.number, c.status) for c in changes_since(lexicon, seen)] for seen in (1, 2, 3, None)
    ]
    assert told == [[(2, "removed"), (9, "added")], [(2, "removed")], [], []]


def test_another_language_starts_with_none_and_can_add_some(client_of, supervisor, save):
    french = create_lexicon("French", "fr", by=None)
    page = client_of(supervisor).get(reverse("guidelines", args=[french.slug]))
    assert "has no guidelines" in page.text
    save(french, text="Faux amis stay 0.")
    assert list(rules(french)) == [1]
