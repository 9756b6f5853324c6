import sqlite3
from contextlib import closing

import psutil
import psycopg

from tests.installation import Installation
from tests.needs import missing
from tests.remote import Remote, answer
from tests.servers import Server, on_folder, wait_for


def test_work_goes_on_after_postgresql_restarts(postgres, tmp_path):
    url = postgres.new_database()
    lab = Installation(on_folder(tmp_path) | {"DATABASE_URL": url}, tmp_path)
    with Server(lab.environment) as server:
        caller, worker = lab.at(server), server.worker()
        batch, [first, second, *_] = caller.new_batch()
        assert caller.tag(batch, answer(first, 2)).status == 200
        job = caller.start_import(40_000)
        with psycopg.connect(url, autocommit=True) as database:
            wait_for(lambda: database.execute("SELECT 1 FROM lexicon_app_entry OFFSET 50").rowcount)
            postgres.stop()

        held_back = answer(second, -1)
        refused = caller.tag(batch, held_back)
        page = Remote(server.port, {"Cookie": f"tarazu_session={'a' * 32}"}).get("/")
        postgres.start()
        for reply in (refused, page):
            assert reply.status == 503 and b"Earlier work is safe" in reply.body

        assert caller.tag(batch, held_back).status == 200
        assert list(caller.scores_in(batch).values())[:3] == [2, -1, None]
        assert "Nothing half-finished was stored" in caller.end_of(job)["message"]
        assert caller.count_words() == 50
        with psycopg.connect(url) as database:  # instead of waiting out the dead import's silence
            database.execute("UPDATE lexicon_app_import SET touched_at = '2001-01-01'")
        assert caller.end_of(caller.start_import(5000))["state"] == "done"
        assert caller.count_words() == 5050
        assert server.worker() == worker


def leave_room(process, size):
    """No file of this process may grow past the size, just as if the disk were then full."""
    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def test_a_full_disk_loses_nothing_and_work_goes_on(tmp_path):
    if not psutil.LINUX:
        missing("only Linux can limit the file size of a running process")
    lab = Installation(on_folder(tmp_path), tmp_path)
    with (
        Server(lab.environment) as server,
        closing(sqlite3.connect(tmp_path / "tarazu.sqlite3")) as db,
    ):
        caller, web, worker = lab.at(server), psutil.Process(server.process.pid), server.worker()
        batch, entries = caller.new_batch()
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        leave_room(web, 300_000)
        answers = [answer(entry, 1) for entry in entries]
        replies = [caller.tag(batch, each) for each in answers]
        assert (replies[0].status, replies[-1].status) == (200, 503)
        assert b"The disk may be full" in replies[-1].body
        confirmed = [1 if reply.status == 200 else None for reply in replies]
        assert list(caller.scores_in(batch).values()) == confirmed

        leave_room(web, psutil.RLIM_INFINITY)
        assert caller.tag(batch, *answers).status == 200
        assert db.execute("SELECT count(*) FROM annotation_tag").fetchone() == (50,)

        leave_room(worker, 4_000_000)  # enough for the first words of the import
        job = caller.start_import(10_000)
        failed = caller.end_of(job)
        assert failed["state"] == "failed" and "The disk" in failed["message"]
        assert caller.count_words() == 50

        leave_room(worker, psutil.RLIM_INFINITY)
        with db:
            db.execute("UPDATE lexicon_app_import SET touched_at = '2001-01-01'")
        assert caller.end_of(caller.start_import(5000))["state"] == "done"
        assert caller.count_words() == 5050
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
