"""Where this installation keeps its state."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.files import locks


def data_folder(*, demo: bool) -> Path:
    named = os.environ.get("TARAZU_DATA") or platformdirs.user_data_dir("tarazu", appauthor=False)
    folder = Path(named).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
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


def secret_key(folder: Path) -> str:
    """This installation's own key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    with alone_in(folder):
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(path)
    return path.read_text().strip()
