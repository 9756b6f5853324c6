"""Indexes that are slow to build from NLTK's data, kept as files in the cache folder."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from django.conf import settings
from scipy.sparse import csr_array

from tarazu_core.arrays.storage import ArrayCache, Arrays, fingerprint, json_array, json_value
from tarazu_core.english.resources import Resource, require

T = TypeVar("T")

# Raise this when a kept index changes its layout or its meaning.
FORMAT = 1
_SPARSE_PARTS = ("data", "indices", "indptr")


def kept(kind: type[T], sources: Sequence[Resource], build: Callable[[], T]) -> T:
    """The dataclass that `build` makes from `sources`, read from the cache if it is there.

    Its fields may be arrays, sparse matrices, or anything that JSON holds.
    """
    require(sources)
    cache = ArrayCache(settings.CACHE_DIR / "english", str(FORMAT))
    key = fingerprint(kind.__name__, [source.size() for source in sources])
    if arrays := cache.get(key):
        return kind(**_unpack(arrays))
    built = build()
    cache.put(key, _pack(vars(built)))
    return built


def _pack(fields: dict[str, Any]) -> Arrays:
    plain: dict[str, Any] = {"shapes": {}, "arrays": []}
    arrays: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, csr_array):
            plain["shapes"][name] = value.shape
            arrays |= {f"{name}.{part}": getattr(value, part) for part in _SPARSE_PARTS}
        elif isinstance(value, np.ndarray):
            plain["arrays"].append(name)
            arrays[name] = value
        else:
            plain[name] = value
    return arrays | {"plain": json_array(plain)}


def _unpack(arrays: Arrays) -> dict[str, Any]:
    fields = json_value(arrays["plain"])
    for name, shape in fields.pop("shapes").items():
        parts = tuple(arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        fields[name] = csr_array(parts, shape=tuple(shape))
    whole = {name: arrays[name] for name in fields.pop("arrays")}
    return fields | whole
