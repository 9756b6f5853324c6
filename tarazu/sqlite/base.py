import sqlite3
import threading
import time

from django.db.backends.sqlite3 import base

PATIENCE_SECONDS = 30
_BETWEEN_TRIES = 0.001
_front_of_the_queue = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """Every transaction takes the write lock as it begins, and threads wait for it in turn.

    Left alone, SQLite's waiters sleep for up to 100 ms between tries, so the longest waiter is the
    least likely to get in, and a linguist misses the short pauses that an import makes for them.
    """

    def _start_transaction_under_autocommit(self) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        with _front_of_the_queue, self.wrap_database_errors:
            self.connection.execute("PRAGMA busy_timeout = 0")
            try:
                self._begin_by(deadline)
            finally:
                self.connection.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")

    def _begin_by(self, deadline: float) -> None:
        while True:
            try:
                self.connection.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as refusal:
                is_busy = refusal.sqlite_errorname.startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
            time.sleep(_BETWEEN_TRIES)
