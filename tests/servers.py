"""Tarazu as real processes."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from urllib.parse import quote

import psutil
from django.conf import settings
from django.db import connection

from tests.needs import ROOT

PROGRAM = [sys.executable, ROOT / "manage.py"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def on_test_database():
    """The environment of a process that shares the tests' database and sign-ins."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        url = f"sqlite:///{quote(str(database['NAME']))}"
    else:
        url = f"{os.environ['DATABASE_URL'].rsplit('/', 1)[0]}/{database['NAME']}"
    return os.environ | {"DATABASE_URL": url, "TARAZU_SECRET_KEY": settings.SECRET_KEY}


def on_folder(folder):
    """The environment of an installation of its own, on SQLite."""
    kept = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return kept | {"TARAZU_DATA": str(folder)}


def tarazu(environment, *arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", **options
    )


def start_tarazu(environment, *arguments, **options):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", **options
    )


def wait_for(condition, seconds=60):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Server:
    def __init__(self, environment, *options):
        self.environment, self.options, self.port = environment, options, free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        self.process = start_tarazu(self.environment, "serve", "--port", self.port, *self.options)
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                with urllib.request.urlopen(f"{self.url}/healthz", timeout=30):
                    return self
            except OSError:
                time.sleep(0.05)
        self.kill()
        raise AssertionError("the server did not start")

    def worker(self):
        return wait_for(psutil.Process(self.process.pid).children)[0]

    def kill(self):
        """As `kill -9`. Returns what it printed, once its worker has gone too."""
        self.process.kill()
        return "" if self.process.stdout.closed else self.process.communicate(timeout=30)[0]

    __enter__ = start

    def __exit__(self, *error):
        self.kill()
