import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.batches.making import make_batches
from annotation.gold.words import NewGold, make_gold, proposals
from annotation.models import Ruling
from annotation.rulings.corrections import add_entry, set_retired
from annotation.rulings.services import rule_on
from lexicon_app.lexicons.services import create_lexicon
from tests.lab import add_gold, add_words, finish, one_batch, own_ids, play_round, truth, wrong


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
        ("برا,adjective,1,", "another score"),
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


def test_a_long_list_takes_few_queries_and_keeps_each_note(
    lexicon, supervisor, client_of, django_assert_max_num_queries
):
    known = [entry.spelling for entry in add_words(lexicon, 300)]
    words = known + [f"{word}ر" for word in known]
    text = "word,score,note\n" + "".join(f"{word},-2,Why {word}\n" for word in words)
    sent = {"action": "import", "file": SimpleUploadedFile("gold.csv", text.encode())}
    client = client_of(supervisor)
    with django_assert_max_num_queries(100):
        client.post(f"/lexicons/{lexicon.slug}/words/gold/", sent)
    gold = lexicon.gold_words.in_force()
    found = gold.values_list("entry__spelling", "entry__score", "note", "entry__rulings__comment")
    assert sorted(found) == sorted((word, -2, f"Why {word}", f"Why {word}") for word in words)


def test_no_reply_confirms_a_guess_of_a_hidden_score(
    lexicon, supervisor, linguist, client_of, api_of
):
    gold = add_gold(lexicon, supervisor, 2)
    make_batches(lexicon, list(gold), linguists=[linguist], expert=supervisor, share=100, by=None)
    entry, page = lexicon.entries.get(pk=min(gold)), f"/lexicons/{lexicon.slug}/words/gold/"
    client, api, replies = client_of(supervisor), api_of(supervisor), set()
    for guess in entry.score, -entry.score:
        ticked = {"action": "confirm", "entry": entry.pk, f"{entry.pk}-score": guess}
        text = f"word,score\nنیا,-2\nعمدہ,2\n{entry.spelling},{guess}\n"
        file = {"action": "import", "file": SimpleUploadedFile("gold.csv", text.encode())}
        called = api.post(
            f"/api/v1/lexicons/{lexicon.slug}/gold/", [{"entry": entry.pk, "score": guess}]
        )
        refusals = client.post(page, ticked).text, client.post(page, file).text
        replies.add((called.status_code, *("blind sample" in each for each in refusals)))
    assert replies == {(409, False, True)}
    assert lexicon.entries.count() == 2
