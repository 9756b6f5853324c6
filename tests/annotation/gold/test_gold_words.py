import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.gold.words import NewGold, make_gold, proposals
from annotation.models import Ruling
from annotation.rulings.corrections import add_entry, set_retired
from annotation.rulings.services import rule_on
from lexicon_app.lexicons.services import create_lexicon
from tests.lab import add_words, finish, one_batch, own_ids, play_round, truth, wrong


def in_force(lexicon):
    return dict(lexicon.gold_words.in_force().values_list("entry", "entry__score"))


def test_the_api_rules_all_the_words_or_none(lexicon, supervisor, api_of):
    first, second = add_words(lexicon, 2)
    [foreign] = add_words(create_lexicon("Other", "ur", by=None), 1)
    api, url = api_of(supervisor), f"/api/v1/lexicons/{lexicon.slug}/gold/"
    good = {"entry": first.pk, "score": -2}
    for bad in ((foreign.pk, 1), (second.pk, 3), (second.pk, None), (first.pk, 1)):
        assert api.post(url, [good, {"entry": bad[0], "score": bad[1]}]).status_code == 400
    assert (in_force(lexicon), Ruling.objects.count()) == ({}, 0)
    for _ in range(2):
        assert api.post(url, [good, {"entry": second.pk, "score": 0}]).json()["gold"] == 2
    assert (in_force(lexicon), Ruling.objects.count()) == ({first.pk: -2, second.pk: 0}, 2)

    rule_on(first, -1, by=supervisor)
    set_retired(second, True, by=supervisor)
    assert in_force(lexicon) == {first.pk: -1}


def test_a_word_of_an_open_batch_is_gold_once_that_closes(lexicon, supervisor, linguist):
    batch = one_batch(lexicon, linguist, None, 5)
    pk = own_ids(batch, linguist)[0]
    make_gold(lexicon, [NewGold(pk, wrong(pk))], by=supervisor)
    assert in_force(lexicon) == {}
    finish(batch, linguist)
    assert in_force(lexicon) == {pk: wrong(pk)}


def test_agreed_polar_words_are_proposed_confirmed_and_taken_back(
    lexicon, supervisor, linguist, expert, client_of
):
    batch = one_batch(lexicon, linguist, expert, 20, share=50)
    missed, *agreed = own_ids(batch, expert)
    play_round(batch, lambda pk: wrong(pk) if pk == missed else truth(pk))
    polar = {pk for pk in agreed if truth(pk)}
    assert {entry.pk for entry in proposals(lexicon, supervisor)} == polar
    client, url, pk = client_of(supervisor), f"/lexicons/{lexicon.slug}/words/gold/", min(polar)
    ticked = {"action": "confirm", "entry": pk, f"{pk}-note": "Plainly so."}
    assert client.post(url, ticked | {f"{pk}-score": wrong(pk)}).status_code == 409
    client.post(url, ticked | {f"{pk}-score": truth(pk)})
    assert "Plainly so." in client.get(url).text
    client.post(url, {"action": "take-back", "entry": pk})
    assert (in_force(lexicon), lexicon.entries.get(pk=pk).score) == ({}, truth(pk))


@pytest.mark.parametrize(
    ("row", "refusal"),
    [
        ("نیا,adjective,1,", ""),
        ("محسن,,2,", "Several entries"),
        ("نیا,,,", "no settled score"),
        ("مشکل,noun,1,", "another score"),
    ],
)
def test_a_list_is_imported_whole_or_not_at_all(lexicon, supervisor, client_of, row, refusal):
    for word, pos in (("مشکل", "noun"), ("محسن", "noun"), ("محسن", "adjective")):
        add_entry(lexicon, word, pos, by=None)
    text = f"word,pos,score,note\nمشكل,,-1,A hardship\nمحسن,adjective,2,\nبرا,,-2,\n{row}\n"
    sent = {"action": "import", "file": SimpleUploadedFile("gold.csv", text.encode())}
    page = client_of(supervisor).post(f"/lexicons/{lexicon.slug}/words/gold/", sent, follow=True)
    assert (refusal or "A hardship") in page.text
    assert (len(in_force(lexicon)), lexicon.entries.count()) == ((0, 3) if refusal else (4, 5))
