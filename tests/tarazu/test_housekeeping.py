import io
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from evaluation.corpora.models import Corpus, Text
from evaluation.corpora.store import store_corpus
from lexicon_app.files.services import keep_file
from lexicon_app.jobs.services import retry_job, start_job
from lexicon_app.models import Entry, FilePart, Import, Job, StoredFile
from tarazu.housekeeping import tidy_up
from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus
from tests.lab import add_words


def read_upload(progress, by, upload):
    return StoredFile.objects.get(pk=upload).name


def test_old_uploads_and_sessions_go_and_new_ones_stay(supervisor, client_of, run_jobs):
    old = keep_file("old.csv", io.BytesIO(b"old"), by=supervisor)
    client_of(supervisor)
    StoredFile.objects.update(created_at=timezone.now() - timedelta(days=8))
    Session.objects.update(expire_date=timezone.now())
    new, client = keep_file("new.csv", io.BytesIO(b"new"), by=supervisor), client_of(supervisor)
    tidy_up()
    assert FilePart.objects.get().file == StoredFile.objects.get() == new
    assert Session.objects.get().pk == client.session.session_key

    start_job(read_upload, title="Too late", by=supervisor, upload=old.pk)
    assert "kept for a week" in run_jobs().message


def test_an_import_that_died_is_cleared_away(lexicon):
    add_words(lexicon, 3)
    Import.objects.update(published_at=None)
    tidy_up()
    assert Entry.objects.count() == 3
    Import.objects.update(touched_at=timezone.now() - timedelta(hours=1))
    tidy_up()
    assert Entry.objects.count() == Import.objects.count() == 0


def test_the_texts_of_a_corpus_import_that_died_are_cleared_away(db):
    texts = read_corpus(b"text,label\ngood,positive\nbad,negative\n", "a.csv", CorpusOptions())
    store_corpus(texts, "dead", "en", by=None)
    Corpus.objects.update(slug=None)
    store_corpus(texts, "kept", "en", by=None)
    tidy_up()
    assert Text.objects.count() == 4
    Corpus.with_drafts.update(touched_at=timezone.now() - timedelta(minutes=6))
    tidy_up()
    assert (Corpus.with_drafts.get().slug, Text.objects.count()) == ("kept", 2)


def test_a_job_that_a_dying_worker_took_fails_and_can_be_retried(supervisor):
    job = start_job(read_upload, title="Taken", by=supervisor, upload=1)
    DBTaskResult.objects.get().claim("a worker that is killed next")
    tidy_up()
    assert Job.objects.get().state == "waiting"
    DBTaskResult.objects.update(started_at=timezone.now() - timedelta(minutes=1))
    tidy_up()
    job.refresh_from_db()
    assert "The worker stopped" in job.message
    again = retry_job(job, by=supervisor)
    assert DBTaskResult.objects.ready().get().args_kwargs["args"] == [again.pk]
