"""Bytes to text."""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import IO

from tarazu_core.formats.refusals import MEGABYTE, Unsettled

OpenFile = Callable[[], IO[bytes]]  # opens a file at its start, as often as it is called

# What editors and spreadsheets save. Rarer encodings would only win by accident on a short file.
_LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5"),
)
_LEAST_CONFIDENCE = 0.01  # chardet gives files in a code page 0.01 to 0.35


def detect_encoding(data: bytes, first_line: int = 1) -> str:
    """The encoding that chardet finds. Where that is doubtful, the user is asked."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=_LIKELY
    )
    encoding = found["encoding"]
    if encoding is None:
        raise Unsettled(
            "This is not text, or it holds control characters. Save it as CSV or plain text, or "
            "name its encoding.",
            "encoding",
        )
    if not encoding.lower().startswith("utf") and not data.isascii():
        as_utf8 = data.decode(errors="replace")
        broken = as_utf8.count("\ufffd")
        is_mostly_utf8 = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 2 * broken
        if is_mostly_utf8 or found["confidence"] < _LEAST_CONFIDENCE:
            line = first_line + as_utf8.count("\n", 0, max(0, as_utf8.find("\ufffd")))
            raise Unsettled(
                f"The file's encoding is not clear. If it is UTF-8, line {line} has a broken "
                f"letter: mend that line. If it is another, such as {encoding}, name the encoding.",
                "encoding",
            )
    return encoding


def encoding_of(open_file: OpenFile) -> str:
    """The encoding of a file of any size, from its first stretch that is not plain ASCII."""
    line = 1
    with open_file() as file:
        while block := file.read(MEGABYTE) + file.readline(MEGABYTE):
            if not block.isascii() or b"\0" in block:
                return detect_encoding(block, line)
            line += block.count(b"\n")
    return "utf-8"


def decode(data: bytes, encoding: str, *, is_cut: bool = False) -> str:
    """The text, with `\\n` for every line end and without the NULs that no database stores.

    If `data` is only the start of a file, it may end in the middle of a letter.
    """
    _check_is_encoding(encoding)
    try:
        if is_cut:
            text = codecs.getincrementaldecoder(encoding)().decode(data)
        else:
            text = data.decode(encoding)
        text.encode()  # a few codecs can give half a character
    except UnicodeError as error:
        raise undecodable(error, encoding) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def text_lines(open_file: OpenFile, encoding: str, longest: int = MEGABYTE) -> Iterator[str]:
    """A file's lines with their own line ends. A line past `longest` letters comes in pieces."""
    _check_is_encoding(encoding)
    line = 1
    with io.TextIOWrapper(open_file(), encoding, newline="") as file:
        try:
            piece = file.readline(longest).removeprefix("\ufeff")
            while piece:
                yield piece
                line += piece[-1] in "\r\n"
                piece = file.readline(longest)
        except UnicodeError as error:
            raise undecodable(error, encoding, line) from None


def _check_is_encoding(encoding: str) -> None:
    try:
        b"a".decode(encoding, "ignore")  # refuses codecs that are not for text, too
    except (LookupError, ValueError):
        raise unknown_encoding(encoding) from None


def undecodable(error: UnicodeError, encoding: str, line: int = 1) -> Unsettled:
    if isinstance(error, UnicodeDecodeError):
        line += error.object.count(b"\n", 0, error.start)
    message = f"Line {line} is not {encoding} text. Save the file as UTF-8, or name its encoding."
    return Unsettled(message, "encoding")


def unknown_encoding(encoding: str) -> Unsettled:
    message = f"“{encoding}” is not an encoding. Use one such as utf-8, utf-16 or cp1256."
    return Unsettled(message, "encoding")
