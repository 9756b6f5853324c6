"""Bytes to text."""

from tarazu_core.formats.refusals import Unsettled

# What editors and spreadsheets save. Rarer encodings would only win by accident on a short file.
_LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5"),
)


def detect_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=_LIKELY
    )["encoding"]
    if found is None:
        raise Unsettled(
            (
                "This is not text, or it holds control characters. Save it as CSV or plain "
                "text, or name its encoding."
            ),
            "encoding",
        )
    return found


def decode(data: bytes, encoding: str) -> str:
    """The text, with `\\n` for every line end and without the NULs that no database stores."""
    try:
        text = data.decode(encoding)
        text.encode()  # a few codecs can give half a character
    except UnicodeError as error:
        raise undecodable(error, encoding) from None
    except (LookupError, ValueError):
        raise unknown_encoding(encoding) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def undecodable(error: UnicodeError, encoding: str, line: int = 1) -> Unsettled:
    if isinstance(error, UnicodeDecodeError):
        line += error.object.count(b"\n", 0, error.start)
    message = f"Line {line} is not {encoding} text. Save the file as UTF-8, or name its encoding."
    return Unsettled(message, "encoding")


def unknown_encoding(encoding: str) -> Unsettled:
    message = f"“{encoding}” is not an encoding. Use one such as utf-8, utf-16 or cp1256."
    return Unsettled(message, "encoding")
