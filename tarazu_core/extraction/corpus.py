"""A corpus file, read in blocks as often as need be and never held whole."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.notation import Notation, recognise
from tarazu_core.formats.decoding import detect_encoding, undecodable, unknown_encoding
from tarazu_core.formats.refusals import name_of

BLOCK_BYTES = 1 << 20
SHORTEST_BLOCK = 100_000  # letters


@dataclass
class CorpusFile:
    name: str
    size: int
    chunks: Callable[[], Iterable[bytes]]
    given_encoding: str = ""

    @cached_property
    def encoding(self) -> str:
        if self.given_encoding:
            return self.given_encoding
        # A stretch of plain ASCII says nothing about the letters that follow it.
        first = next(iter(self.chunks()), b"")
        return detect_encoding(next((c for c in self.chunks() if not c.isascii()), first))

    @cached_property
    def notation(self) -> Notation:
        return recognise(next((text for text, _ in self._blocks() if text.strip()), ""))

    def tokens(self) -> Iterator[tuple[list[str], int]]:
        """Each block's tokens, and how many bytes it had."""
        try:
            for text, size in self._blocks():
                yield self.notation.tokens(text), size
        except TarazuError as refusal:
            refusal.args = (f"{self.name}: {refusal}",)
            raise

    def _blocks(self) -> Iterator[tuple[str, int]]:
        try:
            b"a".decode(self.encoding, "ignore")  # refuses codecs that are not for text
            decoder = codecs.getincrementaldecoder(self.encoding)()
        except (LookupError, ValueError):
            raise unknown_encoding(self.encoding) from None
        decode = io.IncrementalNewlineDecoder(decoder, translate=True).decode
        rest, line = "", 1
        try:
            for chunk in self.chunks():
                text = rest + decode(chunk).replace("\0", "").replace("\ufeff", "")
                end = _end_of_block(text)
                yield text[:end], len(chunk)
                rest, line = text[end:], line + text.count("\n", len(rest))
            yield rest + decode(b"", final=True), 0
        except UnicodeError as error:
            raise undecodable(error, self.encoding, line) from None


def _end_of_block(text: str) -> int:
    """Where to cut: between sentences if possible, else between lines, else between words."""
    if len(text) < SHORTEST_BLOCK:
        return 0
    for mark in ("\n\n", "\n", " "):
        if (at := text.rfind(mark, len(text) // 2)) >= 0:
            return at + len(mark)
    return len(text)


def corpus_on_disk(path: Path, encoding: str = "") -> CorpusFile:
    def chunks() -> Iterator[bytes]:
        with path.open("rb") as file:
            while chunk := file.read(BLOCK_BYTES):
                yield chunk

    if not path.is_file():
        raise TarazuError(f"{path} is not a file.")
    return CorpusFile(name_of(path), path.stat().st_size, chunks, encoding)
