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
from tarazu_core.errors import Conflict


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
    return folder


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Makes commands that start together take turns at setting the folder up."""
    with (folder / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


@contextmanager
def running_in(folder: Path) -> Iterator[None]:
    """Held by every server and worker. It ends with the process, however that ends."""
    with (folder / "running").open("a+b") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


@contextmanager
def nothing_running_in(folder: Path) -> Iterator[None]:
    """A server or worker that starts meanwhile waits."""
    with (folder / "running").open("a+b") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise Conflict(
                f"A Tarazu server or worker is running on {folder}. Stop it first, "
                "or what people save meanwhile would be lost."
            )
        yield


def secret_key(folder: Path) -> str:
    """This installation's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    with alone_in(folder):
        if not (path.exists() and path.read_text().strip()):  # a power cut may leave it empty
            with draft_of(path, private=True) as file:
                file.write(secrets.token_urlsafe(50).encode())
    return path.read_text().strip()
