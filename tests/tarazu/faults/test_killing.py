import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from http.client import HTTPException
from pathlib import Path

from django.utils import timezone

from annotation.models import Item, Tag
from intake.imports.store import store_import
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Entry, Import, Job, Lexicon
from lexicon_app.people.services import add_person
from tarazu_core.formats.candidates import Candidate
from tests.lab import one_batch, own_ids, truth
from tests.remote import answer, signed_in
from tests.servers import wait_for


class Linguist:
    """Like the outbox, sends each answer until it is confirmed."""

    def __init__(self, server, batch):
        self.remote, self.batch_id = signed_in(server.port, batch.linguist), batch.pk
        self.waiting = [answer(pk, truth(pk)) for pk in own_ids(batch, batch.linguist)]
        self.confirmed = []

    def tag_until_cut_off(self):
        while self.waiting:
            try:
                reply = self.remote.tag(self.batch_id, self.waiting[0])
            except (OSError, HTTPException):
                return
            assert reply.json()["results"][0]["status"] in ("saved", "repeated")
            self.confirmed.append(self.waiting.pop(0)["request_id"])


def stored():
    return sorted(map(str, Tag.objects.values_list("request_id", flat=True)))


def test_a_killed_server_has_every_confirmed_answer_once(server, lexicon, expert):
    people = [add_person(f"linguist-{n}", "linguist", by=None) for n in range(8)]
    team = [Linguist(server, one_batch(lexicon, person, expert, 60)) for person in people]

    def confirmed():
        return sorted(request for linguist in team for request in linguist.confirmed)

    with ThreadPoolExecutor(len(team)) as pool:
        tagging = pool.map(Linguist.tag_until_cut_off, team)
        wait_for(lambda: len(confirmed()) > 80)
        server.kill()
        list(tagging)
        server.start()
        assert len(confirmed()) < 480
        assert set(confirmed()) <= set(stored())

        for linguist in team:
            linguist.remote.connection.close()
        list(pool.map(Linguist.tag_until_cut_off, team))
    assert stored() == confirmed() and len(stored()) == 480
    assert all(item.linguist_tag.score == truth(item.entry_id) for item in Item.objects.all())


def import_words(progress, by, count, hold):
    """A real import, which waits after its first write for as long as the file `hold` exists."""

    def pausing(done, step):
        while done and Path(hold).exists():
            time.sleep(0.05)

    words = (Candidate(f"لفظ {n}") for n in range(count))
    return store_import(
        Lexicon.objects.get(), words, by=by, name="words", kind="file", progress=pausing
    )


def test_a_killed_workers_job_stores_nothing_and_can_be_retried(
    server, lexicon, supervisor, client_of, tmp_path
):
    hold, client = tmp_path / "hold", client_of(supervisor)
    hold.touch()
    job = start_job(import_words, title="Import", by=supervisor, count=5000, hold=str(hold))
    wait_for(Entry.objects.exists)
    server.worker().kill()
    hold.unlink()
    a_minute_ago = timezone.now() - timedelta(minutes=1)  # instead of waiting out the silence
    Job.objects.update(alive_at=a_minute_ago)
    Import.objects.update(touched_at=a_minute_ago)

    page = client.get(job.get_absolute_url()).text
    assert "The worker stopped" in page and "Retry" in page
    assert lexicon.entries.count() == 0
    client.post(f"/jobs/{job.pk}/retry/")
    wait_for(Job.objects.filter(state="done").exists)
    assert lexicon.entries.count() == Entry.objects.count() == 5000


def test_nobody_gets_an_error_during_an_import(
    server, lexicon, linguist, expert, supervisor, tmp_path
):
    """How long they wait, at 200,000 entries, is for benchmarks.tagging to show."""
    batch, hold = one_batch(lexicon, linguist, expert), str(tmp_path / "never made")
    remote, [entry_id, *_] = signed_in(server.port, linguist), own_ids(batch, linguist)
    start_job(import_words, title="Import", by=supervisor, count=30_000, hold=hold)
    sent, sizes = 0, set()
    while Job.objects.filter(state__in=["waiting", "running"]).exists():
        assert remote.tag(batch.pk, answer(entry_id, 1)).status == 200
        sent += 1
        sizes.add(Entry.objects.count())
        time.sleep(0.02)
    assert (Job.objects.get().state, Tag.objects.count()) == ("done", sent)
    assert len(sizes) > 3  # answers got in between the import's writes
