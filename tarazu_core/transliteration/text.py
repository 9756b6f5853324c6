"""Transliterating words and lines as people type them."""

import re
from collections.abc import Sequence

import regex

from tarazu_core.languages import get_language

# Raise this whenever the weights, the chat list or the rules change: caches are keyed on it.
VERSION = 1

ROMAN, URDU = get_language("ur-Latn"), get_language("ur")
_LONGEST_WORD = 40
_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{Mn}]*+(?:['’][\p{Latin}\p{Mn}]++)*+")
_ADDRESS = re.compile(r"@|://|^www\.", re.IGNORECASE)  # a link, an e-mail address or a user name
_STRETCHED = re.compile(r"(.)\1{2,}")
_is_plain = re.compile(f"[a-z]{{1,{_LONGEST_WORD}}}").fullmatch
# Marks inside a number, such as 1,000.5, stay as they are.
_MARK = re.compile(r"[?;]|[.,](?!\d)")
_URDU_MARKS = {"?": "؟", ";": "؛", ".": "۔", ",": "،"}
_TOKEN = re.compile(r"\S+")


def transliterate_words(words: Sequence[str]) -> list[str]:
    """Each word in Urdu script. Digits, other scripts and addresses stay as they are."""
    # NumPy and the weights load on first use, not when the server starts.
    from tarazu_core.transliteration.engine import fitted_engine

    tokens = [word for word in dict.fromkeys(words) if not _ADDRESS.search(word)]
    plain = {part: _plain(part) for token in tokens for part in _WORD.findall(token)}
    spelt = fitted_engine().spell(filter(_is_plain, plain.values()))
    urdu = {
        token: _WORD.sub(lambda part: spelt.get(plain[part[0]], part[0]), token) for token in tokens
    }
    return [urdu.get(word, word) for word in words]


def transliterate_lines(lines: Sequence[str]) -> list[str]:
    """Each line in Urdu script with Urdu punctuation, and its spacing as it was."""
    tokens = list({token: None for line in lines for token in _TOKEN.findall(line)})
    urdu = dict(zip(tokens, map(_with_urdu_marks, transliterate_words(tokens)), strict=True))
    return [_TOKEN.sub(lambda token: urdu[token[0]], line) for line in lines]


def _plain(word: str) -> str:
    """No case, accents or apostrophes, and no letter held for emphasis as in "bohaaaat"."""
    return _STRETCHED.sub(r"\1", ROMAN.key(word).replace("'", ""))


def _with_urdu_marks(token: str) -> str:
    return token if _ADDRESS.search(token) else _MARK.sub(lambda mark: _URDU_MARKS[mark[0]], token)
