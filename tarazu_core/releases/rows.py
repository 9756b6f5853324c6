"""A release's entries, packed one to a line so that two releases compare without being parsed."""

import json
import zlib
from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from tarazu_core.scoring.options import TPW_TNW

# Raise it when a row gains a field. Add the field last, with a default, so that older rows parse.
VERSION = 3


class Released(NamedTuple):
    entry_id: int
    spelling: str
    key: str
    pos: str
    sense: str
    frequency: int | None
    score: int
    origin: str
    gloss: str
    mean: float | None = None
    sd: float | None = None
    ratings: int = 0
    variants: Sequence[str] = ()  # its other spellings

    def score_for(self, method: str) -> float:
        return self.score if method == TPW_TNW else summed_score(self.score, self.origin, self.mean)


def summed_score(score: int, origin: str, mean: float | None) -> float:
    """The sum methods take a panel's mean, unless something has overruled the panel."""
    return mean if origin == "panel" and mean is not None else score


def pack(rows: Iterable[Iterable[Any]]) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    return zlib.compress("\n".join(map(encode, rows)).encode(), level=1)


def lines_of(packed: bytes | memoryview) -> list[bytes]:
    return zlib.decompress(packed).split(b"\n")


def parse(lines: Iterable[bytes]) -> list[Released]:
    return list(starmap(Released, json.loads(b"[" + b",".join(lines) + b"]")))
