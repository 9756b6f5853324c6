"""A throw-away PostgreSQL on loopback.

`python -m tests.postgres COMMAND…` runs a command with TARAZU_TEST_DATABASE_URL naming one.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.needs import missing
from tests.servers import free_port


def _programs():
    """Debian keeps the server's programs off PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    if not found[-1]:
        missing("PostgreSQL's initdb is not installed")
    return Path(found[-1]).resolve().parent


class Postgres:
    def __init__(self):
        self.programs, self.port, self.password = _programs(), free_port(), secrets.token_hex(8)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self.user = "postgres" if is_root else None  # it refuses to run as root

    def url(self, database="postgres"):
        return f"postgres://tarazu:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"lab_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "-l", "log", "-o", options)

    def stop(self):
        """Without a checkpoint, as in a crash."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tarazu-postgres-"))
        (self.folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            *("initdb", "--no-sync", "--encoding=UTF8", "--locale=C.UTF-8"),
            *("--username=tarazu", "--auth=scram-sha-256", "--pwfile=password"),
        )
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    with Postgres() as postgres:
        environment = os.environ | {"TARAZU_TEST_DATABASE_URL": postgres.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
