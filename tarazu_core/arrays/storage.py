"""Named arrays as bytes and as cache files. Nothing is pickled, so reading one runs no code."""

import io
import json
import os
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarazu_core.drafts import draft_of

Arrays = Mapping[str, NDArray[Any]]
CACHE_BYTES = 1_000_000_000


def to_bytes(arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def from_bytes(data: bytes) -> Arrays:
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def json_array(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)


def json_value(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())


def fingerprint(*parts: object) -> str:
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class ArrayCache:
    """A folder of results that can be worked out again. Several processes may share it.

    What another `edition` of the code put there is never read, and gives way in time.
    """

    def __init__(self, folder: Path, edition: str) -> None:
        self.folder, self.edition = folder, edition

    def __contains__(self, key: str) -> bool:
        return self._path(key).exists()

    def get_or_make(self, key: str, make: Callable[[], Arrays]) -> Arrays:
        if (arrays := self.get(key)) is None:
            arrays = make()
            self.put(key, arrays)
        return arrays

    def get(self, key: str) -> Arrays | None:
        try:
            os.utime(self._path(key))
            with self._path(key).open("rb") as file:
                return dict(np.load(file, allow_pickle=False))
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return None

    def put(self, key: str, arrays: Arrays) -> None:
        # A full disk costs time, not the result.
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft_of(self._path(key)) as file:
                np.savez(file, allow_pickle=False, **arrays)
            self._drop_least_used()

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}-{self.edition}.npz"

    def _drop_least_used(self) -> None:
        files = [(path.stat(), path) for path in self.folder.glob("*.npz")]
        room = CACHE_BYTES
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            room -= status.st_size
            if room < 0:
                path.unlink()
