import csv
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from openpyxl import load_workbook

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from annotation.models import Ruling
from annotation.rulings.services import rule_on
from lexicon_app.models import Entry
from tests.lab import add_words, finish


@pytest.fixture
def words(lexicon, linguist):
    """Six words with the suggestion −1. The first four have the score +1."""
    words = add_words(lexicon, 6, raw=-1.2, scaled=-1.2, folded=-1)
    ids = [word.pk for word in words[:4]]
    batch = make_batches(lexicon, ids, linguists=[linguist], expert=None, by=None)[0]
    finish(batch, linguist, lambda _: 1)
    return words


@pytest.fixture
def client(client_of, supervisor):
    return client_of(supervisor)


@pytest.fixture
def url(lexicon):
    return lambda name, **query: reverse(name, args=[lexicon.slug], query=query)


def scores():
    return list(Entry.objects.order_by("id").values_list("score", flat=True))


def confirm(client, url, **fields):
    return client.post(url, {"seen": client.get(url).context["seen"], **fields})


def test_a_filter_or_its_ticked_words_are_ruled_made_gold_and_retired(words, client, url, lexicon):
    confirm(client, url("change-entries", action="rule", state="untagged"), score="none")
    rows = client.get(url("entries", state="no-score")).context["rows"]
    assert [(row.value, row.status) for row in rows] == [("N", "No score")] * 2
    assert not client.get(url("entries", state="untagged")).context["rows"]

    ticked = [words[0].pk, words[5].pk]
    confirm(client, url("change-entries", action="gold", entry=ticked))
    assert [gold.entry for gold in lexicon.gold_words.all()] == [words[0]]
    confirm(client, url("change-entries", action="retire", entry=ticked))
    assert lexicon.entries.count() == 4
    confirm(client, url("change-entries", action="restore", state="retired"))
    assert lexicon.entries.count() == 6


def test_words_that_changed_after_they_were_shown_are_shown_again(words, client, url, supervisor):
    address = url("change-entries", action="rule", state="accepted")
    seen = client.get(address).context["seen"]
    rule_on(words[0], -2, by=supervisor)
    assert "just changed" in client.post(address, {"seen": seen, "score": 0}).text
    assert scores() == [-2, 1, 1, 1, None, None]


def test_a_typed_score_waits_for_its_batch_and_spares_a_blind_sample(
    words, client, url, lexicon, linguist, supervisor
):
    def send(word, score):
        (row,) = client.get(url("entries", entry=word.pk)).context["rows"]
        sent = {"scores": f"{word.pk}:{score}:{row.seen}"}
        first, again = (client.post(url("save-scores"), sent).json() for _ in range(2))
        assert first == again
        return first[str(word.pk)]

    batch = make_batches(lexicon, [words[0].pk], linguists=[linguist], expert=None, by=None)[0]
    make_batches(lexicon, [words[1].pk], linguists=[linguist], expert=supervisor, by=None)
    cell = send(words[0], -2)
    assert (cell["saved"], cell["score"], cell["status"]) == (
        True,
        -2,
        f"Counts when {batch} closes",
    )
    cell = send(words[1], 1)
    assert (cell["saved"], cell["score"], cell["seen"]) == (False, None, "")
    assert Ruling.objects.count() == 1
    assert scores()[0] == 1
    cancel(batch, by=supervisor, reason="not needed")
    assert scores()[0] == -2
    assert client.post(url("save-scores"), {"scores": f"{words[2].pk}:3:"}).status_code == 400


def preview(client, url, data, name="edited.csv"):
    return client.post(url("corrections"), {"file": SimpleUploadedFile(name, data)}).context


def edited_export(client, url, changes):
    saved = client.get(url("download-entries")).getvalue().decode("utf-8-sig")
    rows, out = list(csv.reader(saved.splitlines())), StringIO()
    for row in rows:
        row[3] = changes.get(row[0], row[3])
    csv.writer(out, delimiter=";").writerows(rows)
    return out.getvalue().encode()


def apply(client, url, shown, *groups):
    verdicts = [shown[group] for group in ("changed", *groups)]
    return client.post(url("corrections"), {"name": "f", "verdicts": verdicts}, follow=True)


def test_only_the_edited_rows_of_our_export_are_ruled(words, client, url, supervisor):
    changes = dict(zip((word.spelling for word in words), ["2", "1", "", "5", "0"], strict=False))
    data = edited_export(client, url, changes)
    rule_on(words[1], -2, by=supervisor)  # after the download
    shown = preview(client, url, data)
    found = shown["preview"]
    groups = found.changed, found.outdated, found.emptied
    assert [{each.entry for each in group} for group in groups] == [
        {words[0], words[4]},
        {words[1]},
        {words[2]},
    ]
    assert (found.unchanged, len(found.unused), Ruling.objects.count()) == (1, 1, 1)

    rule_on(words[4], 2, by=supervisor)  # after the preview
    assert f"changed after you saw them (1): {words[4]}" in apply(client, url, shown).text
    assert scores() == [2, -2, 1, 1, 2, None]
    apply(client, url, shown, "emptied")
    assert scores() == [2, -2, None, 1, 2, None]
    assert Ruling.objects.count() == 4


def test_a_workbook_with_one_edit_changes_one_score(words, client, url):
    book = load_workbook(BytesIO(client.get(url("download-entries", format="xlsx")).getvalue()))
    book.active["D2"] = -2
    book.save(saved := BytesIO())
    found = preview(client, url, saved.getvalue(), "edited.xlsx")["preview"]
    assert [each.verdict.score for each in found.changed] == [-2]
    assert (found.unchanged, found.outdated, found.emptied, found.unused) == (5, [], [], [])


def test_a_plain_list_names_the_rows_that_it_cannot_use(words, client, url):
    a, b, c = (word.spelling for word in words[3:])
    data = f"word,score\n{a},0\n{b},1\n{b},2\n{c},-1\nنیا,2\n{words[0]},N\n".encode()
    shown = preview(client, url, data)
    assert [row.line for row in shown["preview"].unused] == [3, 4, 6]
    apply(client, url, shown, "emptied")
    assert scores() == [None, 1, 1, 0, None, -1]
