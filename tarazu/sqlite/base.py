import os
import sqlite3
import time

from django.core.files import locks
from django.db.backends.sqlite3 import base

TIMEOUT_SECONDS = 30
_POLL_SECONDS = 0.001


class DatabaseWrapper(base.DatabaseWrapper):
    """Every transaction takes the write lock as it begins, and waits for it in a queue.

    SQLite's own waiters sleep for up to 100 ms between tries, so an import that writes chunk after
    chunk would keep linguists out. Here only the holder of a lock file may try, and the system
    queues the other threads and processes for that file.
    """

    # Django has no public hook for this. tests/tarazu/sqlite fails if it stops being called.
    def _start_transaction_under_autocommit(self) -> None:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        queue = os.open(f"{self.settings_dict['NAME']}-queue", os.O_RDONLY | os.O_CREAT, 0o600)
        try:
            locks.lock(queue, locks.LOCK_EX)
            with self.wrap_database_errors:
                self._begin_by(deadline)
        finally:
            locks.unlock(queue)
            os.close(queue)

    def _begin_by(self, deadline: float) -> None:
        self.connection.execute("PRAGMA busy_timeout = 0")
        try:
            while not self._try_to_begin(is_last_try=time.monotonic() > deadline):
                time.sleep(_POLL_SECONDS)
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {TIMEOUT_SECONDS * 1000}")

    def _try_to_begin(self, *, is_last_try: bool) -> bool:
        try:
            self.connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as refusal:
            if is_last_try or not refusal.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return False
        return True
