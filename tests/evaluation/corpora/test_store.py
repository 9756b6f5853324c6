import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from evaluation.corpora.store import delete_corpus, store_corpus
from evaluation.models import Corpus, Text
from lexicon_app.models import StoredFile
from tarazu_core.errors import Conflict
from tarazu_core.formats.corpora.reading import Written, sort_out
from tests.evaluation.samples import REVIEWS, corpus_of, run_of

TABLE = "text,label\nAcha din,pos\nacha  din,neg\n,neg\nbura din,Neative\n=1+1,neu\n"


def upload(text=TABLE):
    return SimpleUploadedFile("My texts.csv", text.encode())


def test_the_command_reports_repeats_and_rejected_rows(db, tmp_path):
    (tmp_path / "texts.csv").write_text(TABLE)
    out = io.StringIO()
    arguments = tmp_path / "texts.csv", "--corpus", "chat", "--language", "ur", "--json"
    call_command("import_corpus", *arguments, "--skip-rejected", stdout=out)
    report = json.loads(out.getvalue())
    assert (report["texts"], report["duplicates"], report["conflicts"]) == (3, 1, 1)
    assert report["labels"] == {"negative": 1, "neutral": 1, "positive": 1}
    assert [row["line"] for row in report["rejected"]] == [4, 5]
    assert report["other_script"]


def test_the_command_names_the_option_that_settles_a_question(db, tmp_path):
    (tmp_path / "texts.csv").write_text("text,label\na day,1\nthe bus,2\nthe rain,2\n")
    with pytest.raises(CommandError, match="--labels"):
        call_command("import_corpus", tmp_path / "texts.csv", corpus="chat", language="en")


def test_the_same_texts_again_change_nothing_and_other_texts_never_replace_them(corpus):
    assert corpus_of(REVIEWS) == corpus
    with pytest.raises(Conflict):
        corpus_of(REVIEWS[:2])
    assert Text.objects.count() == len(REVIEWS)


def test_a_cancelled_import_is_never_seen_and_leaves_nothing(db):
    def cancel_halfway(done, step):
        assert not Corpus.objects.exists()
        if Text.objects.exists():
            raise KeyboardInterrupt

    reading = sort_out([Written(line, "word " * 30_000, "pos") for line in range(6)])
    with pytest.raises(KeyboardInterrupt):
        store_corpus(reading, "long", "en", by=None, progress=cancel_halfway)
    assert not Corpus.with_drafts.exists()
    assert not Text.objects.exists()


def test_a_corpus_can_be_deleted_only_while_no_run_rests_on_it(corpus, lexicon):
    run = run_of(lexicon, corpus)
    with pytest.raises(Conflict):
        delete_corpus(corpus, by=None)
    run.delete()
    delete_corpus(corpus, by=None)
    assert not Text.objects.exists()


def test_the_page_stores_a_small_file_at_once_and_lists_its_problems(supervisor, client_of):
    client = client_of(supervisor)
    asked = client.post("/corpora/", {"file": upload(), "language": "en"})
    assert "2 of the 5 rows cannot be used" in asked.text
    assert "use the same file again" in asked.text
    assert not Corpus.with_drafts.exists()
    answer = {"kept": asked.context["form"]["kept"].value(), "skip_rejected": "on"}
    page = client.post("/corpora/", {"language": "en", **answer}, follow=True)
    assert "column 2 (“label”)" in page.text
    assert "“Neative” is not a known label." in page.text
    problems = b"".join(client.get("/corpora/my-texts/problems.csv")).decode()
    assert "3,,kept,It repeats line 2 with another label." in problems


def test_the_api_hands_a_large_file_to_a_job(supervisor, api_of, run_jobs, monkeypatch):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 10)
    api, fields = api_of(supervisor), {"file": upload(), "language": "en", "corpus": "chat"}
    fields["skip_rejected"] = True
    assert api.post("/api/v1/corpora/", fields, format="multipart").status_code == 202
    assert run_jobs().result_url == "/corpora/chat/"
    assert api.get("/api/v1/corpora/chat/").json()["texts"] == 3
    assert not StoredFile.objects.exists()


def test_copies_that_differ_only_in_punctuation_share_a_fold(db):
    copies = ["Sahi kaha", "sahi kaha!", "SAHI, kaha 😂", "sahi kaha :)"]
    corpus = corpus_of([(text, "pos") for text in [*copies, "😂", "😎"]], language="ur-Latn")
    assert corpus.texts.filter(body__in=copies).order_by().values("fold").distinct().count() == 1
    assert corpus.findings["duplicates"] == 3
