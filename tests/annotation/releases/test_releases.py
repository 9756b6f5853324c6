import csv
import hashlib
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.releases.comparison import compare
from annotation.releases.services import make_release
from annotation.rulings.corrections import correct_entry, set_retired
from annotation.rulings.services import rule_on
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.errors import NotAllowed, TarazuError
from tests.lab import add_words, finish, one_batch, play_round, wrong


def release(lexicon, name="1.0", by=None):
    return make_release(lexicon, name, licence="CC BY 4.0", by=by)


@pytest.fixture
def entries(lexicon, linguist):
    finish(one_batch(lexicon, linguist, None, 5), linguist, lambda _: 1)
    return list(lexicon.entries.order_by("id"))


def test_the_download_holds_the_csv_and_its_statement(
    lexicon, linguist, expert, supervisor, client_of
):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, wrong)
    play_round(batch)
    add_words(lexicon, 3, raw=1, scaled=1, folded=1)
    client, form = (
        client_of(supervisor),
        {"name": "../one <b>", "licence": "CC0 1.0", "notes": "<b>"},
    )
    made = client.post(reverse("releases", args=[lexicon.slug]), form, follow=True).context[
        "release"
    ]

    files = ZipFile(BytesIO(client.get(reverse("download-release", args=[made.pk])).getvalue()))
    assert files.namelist()[:2] == ["urdu-..-one-b.csv", "data-statement.html"]
    table, statement = (files.read(name) for name in files.namelist()[:2])
    assert hashlib.sha256(table).hexdigest() == made.checksum
    origins = [row["origin"] for row in csv.DictReader(table.decode("utf-8-sig").splitlines())]
    assert sorted(origins) == ["expert"] * 8 + ["linguist"] * 32
    for part in (
        *(made.checksum, "Licence: CC0 1.0", "40 entries", "no accepted score: 3", "Version 1"),
        *("0 of 4 (0.0%)", "4 of 4 (100.0%)", "words</bdi> (file, ", "under version 1."),
    ):
        assert part in statement.decode()
    assert "<b>" not in statement.decode()


def test_later_work_changes_no_release_and_shows_in_the_comparison(
    lexicon, entries, linguist, supervisor, client_of
):
    first = release(lexicon)
    before = first.archive(), first.read_entries()
    rule_on(entries[0], 2, by=supervisor)
    rule_on(entries[1], 1, by=supervisor)
    correct_entry(entries[2], "کتاب", "noun", by=supervisor)
    set_retired(entries[3], True, by=supervisor)
    finish(one_batch(lexicon, linguist, None, 1), linguist)
    second = release(lexicon, "1.1")
    assert (first.archive(), first.read_entries()) == before

    url = f"{reverse('compare-releases', args=[second.pk])}?with={first.pk}"
    assert "Other score · 1" in client_of(supervisor).get(url).text
    saved = client_of(supervisor).get(f"{url}&csv").getvalue().decode("utf-8-sig").splitlines()
    changes = {row["change"]: row for row in csv.DictReader(saved)}
    assert sorted(changes) == ["added", "confirmed", "corrected", "removed", "rescored"]
    assert len(saved) == 6
    assert (changes["rescored"]["old_score"], changes["rescored"]["new_score"]) == ("1", "2")


def test_releases_of_two_lexicons_compare_by_spelling(lexicon, entries, linguist):
    other = create_lexicon("Other", "ur", by=None)
    finish(one_batch(other, linguist, None, 4), linguist, lambda _: 1)
    ours, theirs = release(lexicon).lines(), release(other).lines()
    assert [each.kind for each in compare(ours, theirs, same_lexicon=False)] == ["removed"]


def test_a_release_is_in_each_format_what_the_lexicon_was(lexicon, entries, supervisor, client_of):
    client, made = client_of(supervisor), release(lexicon)

    def files(url):
        return [client.get(url, {"format": name}).getvalue() for name in ("csv", "jsonl", "vader")]

    exported = files(reverse("export-entries", args=[lexicon.slug]))
    rule_on(entries[0], -2, by=supervisor)
    assert files(reverse("download-release", args=[made.pk])) == exported
    assert hashlib.sha256(exported[0]).hexdigest() == made.checksum


def test_the_same_scores_give_the_same_checksum(lexicon, entries):
    assert release(lexicon).checksum == release(lexicon, "again").checksum


def test_a_release_needs_scores_a_new_name_and_a_supervisor(lexicon, linguist):
    with pytest.raises(TarazuError, match="nothing to release"):
        release(lexicon)
    finish(one_batch(lexicon, linguist, None, 1), linguist)
    release(lexicon)
    with pytest.raises(TarazuError, match="already has a release"):
        release(lexicon)
    with pytest.raises(NotAllowed):
        release(lexicon, "2.0", by=linguist)


def test_a_release_shows_an_expert_no_score_of_their_sample(
    lexicon, entries, linguist, supervisor, client_of
):
    first = release(lexicon)
    rule_on(entries[0], 2, by=supervisor)
    second = release(lexicon, "1.1")
    make_batches(lexicon, [entries[0].pk], linguists=[linguist], expert=supervisor, by=None)
    for wanted in ("", "afinn"):
        url = f"{reverse('download-release', args=[second.pk])}?format={wanted}"
        assert client_of(supervisor).get(url).status_code == 409
    url = reverse("compare-releases", args=[second.pk])
    assert client_of(supervisor).get(url, {"with": first.pk}).context["rows"] == []
