"""Reading JSON one value at a time, so that a long list is never held whole."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.formats.refusals import LONGEST_ROW

_SPACE = re.compile(r"\s*")
_BLOCK = 1 << 16


class JsonCursor:
    def __init__(self, pieces: Iterable[str], decoder: json.JSONDecoder) -> None:
        self._pieces, self._decode = iter(pieces), decoder.raw_decode
        self._text, self._at = "", 0
        self._handed = 0  # `passed` has returned the text before this position
        self._line, self._counted = 1, 0

    @property
    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def passed(self) -> str:
        """The text that was read since the last call, exactly as it is written."""
        text, self._handed = self._text[self._handed : self._at], self._at
        return text

    def peek(self) -> str:
        """The next character after any white space; "" at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if len(self._text) - self._at < LONGEST_ROW and self._read_more():
                    continue
                raise self._fault(error.msg, self._text.count("\n", self._at, error.pos)) from None
            except (RecursionError, ValueError):
                raise self._fault("A value is nested too deeply, or is too long") from None
            if end + 32 < len(self._text) or not self._read_more():  # a number may go on
                self._at = end
                return value

    def documents(self) -> Iterator[None]:
        """Stops before each value of JSON Lines. The caller reads the value."""
        while self.peek():
            yield None

    def items(self) -> Iterator[str | None]:
        """Stops before each value of the list or object that opens here, and gives its key."""
        closing = "]" if self.peek() == "[" else "}"
        self._at += 1
        is_first = True
        while self.peek() != closing:
            key = None
            if not is_first:
                self._skip(",")
            if closing == "}":
                if self.peek() != '"':
                    raise self._fault("Expecting a name in quotation marks")
                key = self.value()
                self._skip(":")
            self.peek()
            yield key
            is_first = False
        self._at += 1

    def _skip(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._fault(f"Expecting “{mark}”")
        self._at += 1

    def _fault(self, cause: str, lines_on: int = 0) -> TarazuError:
        where = f" on line {self.line + lines_on}" if lines_on else ""
        return TarazuError(
            f"Line {self.line} is not valid JSON: {cause.removesuffix(' at')}{where}."
        )

    def _read_more(self) -> bool:
        more, wanted = [], max(_BLOCK, len(self._text) - self._at)
        for piece in self._pieces:
            more.append(piece)
            if (wanted := wanted - len(piece)) <= 0:
                break
        if more:
            self._line = self.line
            self._text = "".join([self._text[self._handed :], *more])
            self._at = self._counted = self._at - self._handed
            self._handed = 0
        return bool(more)
