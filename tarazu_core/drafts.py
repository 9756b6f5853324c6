"""Writing a file through a draft, so that it appears whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from tarazu_core.errors import TarazuError

if sys.platform != "win32":
    import fcntl

_PREFIX, _SUFFIX = ".tarazu-", ".part"


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Writes a file that a user has named, and says why if it cannot."""
    try:
        with path.open("wb") if _is_stream(path) else draft_of(path) as file:
            file.writelines(chunks)
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise TarazuError(f"{path} cannot be written: {failure.strerror}.") from None


def _is_stream(path: Path) -> bool:
    """A pipe or a device cannot be replaced. Nor can /dev/stdout, even if it leads to a file."""
    return path.parent in (Path("/dev"), Path("/dev/fd")) or (path.exists() and not path.is_file())


@contextmanager
def draft_of(path: Path, *, private: bool = False) -> Iterator[IO[bytes]]:
    """What is written replaces `path` at the end. Only its owner can read a private file."""
    path = path.resolve()
    with scratch_folder(path.parent, private=private) as folder:
        draft = folder / "draft"
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            if not private:
                with suppress(OSError):  # there is no earlier file, or the disk keeps no modes
                    shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def scratch_folder(parent: Path, *, private: bool = True) -> Iterator[Path]:
    """A folder that goes at the end. If its process is killed, the next one here clears it."""
    clear_dead_drafts(parent)
    with _locked_marker(parent) as marker:
        folder = marker.with_suffix("")
        folder.mkdir(0o700 if private else 0o777)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def clear_dead_drafts(parent: Path) -> None:
    """A draft is dead when no process holds its marker."""
    for marker in parent.glob(f"{_PREFIX}*{_SUFFIX}"):
        with suppress(OSError):
            if sys.platform == "win32":
                marker.unlink()  # Windows refuses while the file is open
            else:
                with marker.open("r+b") as file:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    marker.unlink()
            shutil.rmtree(marker.with_suffix(""))


@contextmanager
def _locked_marker(parent: Path) -> Iterator[Path]:
    while True:
        handle, name = tempfile.mkstemp(_SUFFIX, _PREFIX, parent)
        marker = Path(name)
        try:
            if sys.platform != "win32":
                with suppress(OSError):  # a network disk may have no locks
                    fcntl.flock(handle, fcntl.LOCK_EX)
            if marker.exists():  # another process may have cleared it just before the lock
                yield marker
                return
        finally:
            os.close(handle)
            with suppress(OSError):
                marker.unlink()
