import sqlite3
import threading
from contextlib import closing

import pytest
from django.core.files import locks
from django.db import OperationalError, connections

from tarazu.environment import sqlite_at
from tarazu.sqlite.base import DatabaseWrapper
from tests.servers import wait_for


@pytest.fixture
def connect(tmp_path, django_db_blocker):
    settings = connections.configure_settings({"default": sqlite_at(tmp_path / "db")})["default"]
    with django_db_blocker.unblock():
        yield lambda: closing(DatabaseWrapper(settings, "scratch"))


def begin(database):
    """As `transaction.atomic` does."""
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


def test_a_writer_that_waits_goes_before_one_that_comes_straight_back(connect, tmp_path):
    order = []

    def save_a_tag():
        with connect() as linguist:
            begin(linguist)
            order.append("tag")
            linguist.commit()

    def somebody_waits():
        with (tmp_path / "db-queue").open("rb") as queue:
            return not locks.lock(queue, locks.LOCK_EX | locks.LOCK_NB)

    with connect() as importer:
        begin(importer)
        (linguist := threading.Thread(target=save_a_tag)).start()
        wait_for(somebody_waits, 10)
        importer.commit()
        begin(importer)
        order.append("next chunk")
    linguist.join()
    assert order == ["tag", "next chunk"]


def test_a_writer_gives_up_in_the_end(connect, tmp_path, monkeypatch):
    with connect() as database, closing(sqlite3.connect(tmp_path / "db")) as other:
        database.ensure_connection()
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr("tarazu.sqlite.base.TIMEOUT_SECONDS", 0)
        with pytest.raises(OperationalError, match="locked"):
            begin(database)


def test_a_commit_reaches_the_disk_itself(connect):
    with connect() as database, database.cursor() as cursor:
        asked = [cursor.execute(f"PRAGMA {n}").fetchone() for n in ("synchronous", "fullfsync")]
    assert asked == [(2,), (1,)]
