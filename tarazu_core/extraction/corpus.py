"""A corpus file, read in blocks as often as need be and never held whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tarazu_core.errors import TarazuError
from tarazu_core.extraction.notation import Notation, recognise
from tarazu_core.formats.decoding import OpenFile, encoding_of, text_lines
from tarazu_core.formats.refusals import name_of

BLOCK_LETTERS = 300_000


@dataclass
class CorpusFile:
    name: str
    size: int
    open: OpenFile
    encoding: str = ""

    @cached_property
    def notation(self) -> Notation:
        return recognise(next((text for text, _ in self._blocks() if text.strip()), ""))

    def tokens(self) -> Iterator[tuple[list[str], int]]:
        """Each block's tokens, and how many of the file's bytes have been read."""
        try:
            for text, position in self._blocks():
                yield self.notation.tokens(text), position
        except TarazuError as refusal:
            refusal.args = (f"{self.name}: {refusal}",)
            raise

    def _blocks(self) -> Iterator[tuple[str, int]]:
        """A block ends with a line, or with a word if the line is very long."""
        self.encoding = self.encoding or encoding_of(self.open)
        lines, letters = [], 0
        with self.open() as file:
            for line in text_lines(lambda: file, self.encoding, BLOCK_LETTERS):
                lines.append(line)
                letters += len(line)
                # An empty line is the better place: some notations end a sentence with it.
                if letters >= BLOCK_LETTERS * (1 if line.isspace() else 2):
                    text = _clean("".join(lines))
                    end = len(text) if text.endswith("\n") else text.rfind(" ") + 1 or len(text)
                    yield text[:end], file.tell()
                    lines, letters = [text[end:]], 0
        yield _clean("".join(lines)), self.size


def _clean(text: str) -> str:
    """Files that were joined have byte order marks inside, and NUL is our sentence break."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").replace("\ufeff", "")


def corpus_on_disk(path: Path, encoding: str = "") -> CorpusFile:
    if not path.is_file():
        raise TarazuError(f"{path} is not a file.")
    return CorpusFile(name_of(path), path.stat().st_size, lambda: path.open("rb"), encoding)
