"""Where this installation keeps its state."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

from tarazu_core.drafts import draft_of

DATABASE = "tarazu.sqlite3"


def data_folder(*, demo: bool) -> Path:
    named = os.environ.get("TARAZU_DATA") or platformdirs.user_data_dir("tarazu", appauthor=False)
    folder = Path(named).expanduser().resolve()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(
            f"{folder} is not a folder that this account can write in. "
            "Set TARAZU_DATA to one, or run Tarazu as the folder's owner."
        )
    if demo:
        folder /= "demo"
        folder.mkdir(mode=0o700, exist_ok=True)
    _keep_private(folder)
    return folder


def _keep_private(folder: Path) -> None:
    """Closes Tarazu's own files to other accounts. The folder may be the user's, and stays open."""
    with suppress(FileExistsError):
        (folder / DATABASE).touch(0o600, exist_ok=False)  # SQLite gives its log the same mode
    (folder / "cache").mkdir(0o700, exist_ok=True)
    database = (DATABASE + ending for ending in ("", "-wal", "-shm", "-queue"))
    for name in (*database, "secret-key", "cache", "backups"):
        with suppress(OSError):  # it is not there, or the disk keeps no modes
            if (mode := (folder / name).stat().st_mode) & 0o077:
                (folder / name).chmod(mode & 0o700)


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Makes commands that start together take turns at setting the folder up."""
    with (folder / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


def secret_key(folder: Path) -> str:
    """This installation's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    with alone_in(folder):
        if not (path.exists() and path.read_text().strip()):  # a power cut may leave it empty
            with draft_of(path, private=True) as file:
                file.write(secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
