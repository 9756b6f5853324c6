"""Indexes that are slow to build from NLTK's data, kept as files in the cache folder."""

import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from django.conf import settings
from scipy.sparse import csr_array

from lexicon_app.wordnet.resources import Resource, require

T = TypeVar("T")

# Raise this when a kept index changes its layout or its meaning.
FORMAT = 1


def kept(kind: type[T], sources: Sequence[Resource], build: Callable[[], T]) -> T:
    """The dataclass that `build` makes from `sources`, read from the cache if it is there.

    Its fields may be arrays, sparse matrices, or anything that JSON holds.
    """
    require(sources)
    edition = zlib.crc32(repr([FORMAT, *(source.size() for source in sources)]).encode())
    path = Path(settings.CACHE_DIR) / "english" / f"{kind.__name__}-{edition:08x}.npz"
    with suppress(OSError, ValueError, EOFError, BadZipFile):  # absent or damaged: build it again
        return kind(**_read(path))
    built = build()
    with suppress(OSError):  # a full disk costs only the time to build it again
        _write(path, vars(built))
    return built


def _read(path: Path) -> dict[str, Any]:
    with path.open("rb") as file, np.load(file) as stored:
        fields = json.loads(stored["plain"].tobytes())
        for name, shape in fields.pop("shapes").items():
            parts = tuple(stored[f"{name}.{part}"] for part in ("data", "indices", "indptr"))
            fields[name] = csr_array(parts, shape=tuple(shape))
        arrays = {name: stored[name] for name in fields.pop("arrays")}
        return fields | arrays


def _write(path: Path, fields: dict[str, Any]) -> None:
    plain: dict[str, Any] = {"shapes": {}, "arrays": []}
    arrays: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, csr_array):
            plain["shapes"][name] = value.shape
            arrays |= {f"{name}.{p}": getattr(value, p) for p in ("data", "indices", "indptr")}
        elif isinstance(value, np.ndarray):
            plain["arrays"].append(name)
            arrays[name] = value
        else:
            plain[name] = value
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        draft = Path(file.name)
    try:
        with draft.open("wb") as output:
            np.savez(output, plain=np.frombuffer(json.dumps(plain).encode(), np.uint8), **arrays)
        draft.replace(path)  # so that another process never reads half a file
    finally:
        draft.unlink(missing_ok=True)
