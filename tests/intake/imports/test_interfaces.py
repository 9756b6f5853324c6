"""Importing through the page, the API and the command."""

from io import BytesIO

import pytest
from django.core.management import CommandError
from django.urls import reverse
from playwright.sync_api import expect

from annotation.batches.making import make_batches
from lexicon_app.models import Lexicon
from tarazu_core.formats.lexicons import preview
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.languages import get_language
from tests.files import body, bring, command_report, upload

RATINGS = "urdu,english,rating\nاچھا,good,8\nبرا,bad,2\nدل,heart,=1+1\nمیز,table,5\n"


def test_a_supervisor_answers_the_preview_imports_and_undoes(lexicon, supervisor, page_of):
    page = page_of(supervisor)
    page.goto(reverse("import", args=[lexicon.slug]))
    file = {"name": "ours.csv", "mimeType": "text/csv", "buffer": RATINGS.encode()}
    page.get_by_label("Word list or lexicon").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Which column holds the word?")
    page.get_by_label("Word", exact=True).select_option("1")
    expect(page.get_by_role("alert")).to_contain_text("Give the scale")
    page.get_by_label("Scale of the scores").fill("1:9")
    page.keyboard.press("Tab")
    expect(page.get_by_role("row", name="اچھا")).to_contain_text("+2")
    assert not lexicon.entries.exists()

    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name="Rejected rows")).to_be_visible()
    assert lexicon.entries.count() == 3
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_role("status")).to_contain_text("undone")
    assert not lexicon.entries.exists()


def preview_url(client, lexicon, text):
    return client.post(reverse("import", args=[lexicon.slug]), {"file": upload(text)}).url


def test_a_readers_refusal_is_shown_in_the_preview(lexicon, supervisor, client_of):
    client = client_of(supervisor)
    url = preview_url(client, lexicon, "word,score\n")
    assert "The file has column names but no rows below them." in client.get(url).text


def test_the_language_of_an_empty_lexicon_is_corrected_in_the_preview(
    lexicon, supervisor, client_of
):
    client = client_of(supervisor)
    client.post(preview_url(client, lexicon, "\u0643تاب\n"), {"language": "ar", "store": "1"})
    lexicon.refresh_from_db()
    assert (lexicon.language, lexicon.entries.get().spelling) == ("ar", "\u0643تاب")


def test_a_large_file_is_imported_by_a_worker(
    lexicon, supervisor, client_of, run_jobs, monkeypatch
):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 5)
    client = client_of(supervisor)
    client.post(preview_url(client, lexicon, "دوست,2\n"), {"store": "1", "accept": "on"})
    assert not lexicon.entries.exists()
    assert "Audit a blind sample" in client.get(run_jobs().result_url).text
    assert lexicon.entries.get().score == 2


def test_the_rejected_rows_download_as_text(lexicon, supervisor, client_of):
    source = bring(lexicon, RATINGS, by=supervisor, word_column="urdu", scale="1:9")
    text = body(client_of(supervisor).get(reverse("import-rejected", args=[source.pk]))).decode()
    assert text.splitlines()[1:] == ["4,“=1+1” is not a score.,دل,heart,'=1+1"]


def test_a_supervisor_who_tags_blind_sees_no_scores(lexicon, supervisor, linguist, client_of):
    source, client = bring(lexicon, "دوست,0.125\nدوست,-0.375\n"), client_of(supervisor)
    conflicts = reverse("import-conflicts", args=[source.pk])
    assert b"0.125" in body(client.get(conflicts))
    make_batches(lexicon, linguists=[linguist], expert=supervisor, by=None)
    assert (
        b"0.125" not in body(client.get(conflicts)) + client.get(source.get_absolute_url()).content
    )


def test_the_api_previews_asks_and_imports(lexicon, supervisor, api_of):
    def post(name, **options):
        url = reverse(name, args=[lexicon.slug])
        return api_of(supervisor).post(url, {"file": upload(RATINGS), **options}, "multipart")

    assert post("api-import-preview").json()["option"] == "word-column"
    assert post("api-new-import").status_code == 400
    assert post("api-import-preview", word_column=1, scale="1:9").json()["counts"]["words"] == 3
    report = post("api-new-import", word_column=1, scale="1:9").json()
    assert (report["rows"], report["added"], report["rejected"][0]["line"]) == (4, 3, 4)
    assert api_of(supervisor).get(reverse("api-import", args=[report["id"]])).json() == report


def test_the_command_creates_the_lexicon_only_once_the_file_is_understood(db, tmp_path):
    (path := tmp_path / "a.tsv").write_text("good\t1\ngreat\t5\n")
    command = ["import_lexicon", path, "--lexicon", "new", "--language", "en"]
    with pytest.raises(CommandError, match="Option: --scale"):
        command_report(*command)
    assert not Lexicon.objects.exists()
    assert command_report(*command, "--scale", "-5:5", "--accept")["added"] == 2
    assert sorted(Lexicon.objects.get(language="en").entries.values_list("score")) == [(1,), (2,)]
    with pytest.raises(CommandError, match="is in English, and cannot take words in Urdu"):
        command_report(*command, "--language", "ur")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_preview_of_a_long_file_reads_only_its_first_whole_lines(encoding, monkeypatch):
    monkeypatch.setattr("tarazu_core.formats.tables._START_BYTES", 301)
    data = "".join(f"دوست{n},-1\n" for n in range(100)).encode(encoding)
    shown = preview.preview_of(BytesIO(data), "a.csv", LexiconOptions(), get_language("ur"))
    assert shown.is_partial
    assert 10 < shown.counts["words"] == shown.counts["scored"] < 30
