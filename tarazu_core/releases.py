"""A release's entries, packed one to a line so that two releases compare without being parsed."""

import json
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple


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


def pack(rows: Iterable[Iterable[Any]]) -> bytes:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    return zlib.compress("\n".join(map(encode, rows)).encode(), level=1)


def lines_of(packed: bytes | memoryview) -> list[bytes]:
    return zlib.decompress(packed).split(b"\n")


def parse(lines: Iterable[bytes]) -> list[Released]:
    return list(map(Released._make, json.loads(b"[" + b",".join(lines) + b"]")))
