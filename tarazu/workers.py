"""The job worker, and keeping one beside the web server."""

import logging
import math
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
from django.db import Error, connection
from django.utils.crypto import get_random_string
from django_tasks_db.management.commands.db_worker import Worker
from django_tasks_db.models import DBTaskResult

from tarazu.housekeeping import tidy_up

POLL_SECONDS = 0.2
TIDY_SECONDS = 60
# Python keeps the memory of a heavy job. Until this long after it, the next may reuse its data.
RETIRE_SECONDS = 20
logger = logging.getLogger(__name__)


def work(*, retire: bool) -> None:
    """Run jobs until told to stop or, with `retire`, until some have been run and no more come."""
    worker = _queue_worker()
    worker.configure_signals()
    tidy_at, retire_at = 0.0, math.inf
    while worker.running and time.monotonic() < retire_at:
        try:
            # Looking is a read. Claiming would take SQLite's write lock, so it waits for a job.
            if DBTaskResult.objects.ready().exists():
                worker.run()
                retire_at = time.monotonic() + RETIRE_SECONDS if retire else math.inf
            elif time.monotonic() > tidy_at:
                tidy_at = time.monotonic() + TIDY_SECONDS
                tidy_up()
            else:
                time.sleep(POLL_SECONDS)
        except Error as failure:
            logger.error("The worker waits for the database: %s", failure)
            connection.close()
            tidy_at = 0.0
            time.sleep(1)


def _queue_worker() -> Worker:
    """One whose `run` returns when the queue is empty."""
    return Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name="default",
        batch=True,
        interval=0,
        startup_delay=False,
        max_tasks=None,
        worker_id=get_random_string(32),
    )


def keep_a_worker_running() -> None:
    threading.Thread(target=_restart_for_ever, daemon=True).start()


def _restart_for_ever() -> None:
    command = [sys.executable, "-m", "tarazu", "worker", "--beside-server", str(os.getpid())]
    while True:
        status = subprocess.call(command, stdin=subprocess.DEVNULL, cwd=Path(__file__).parents[1])
        time.sleep(1 if status else 0.1)


def exit_with_server(pid: int) -> None:
    """However the server dies, it leaves no worker behind.

    This polls. On Windows, a thread that waited on standard input would hang NumPy's import.
    """

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(pid)
            while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
                time.sleep(POLL_SECONDS)
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
