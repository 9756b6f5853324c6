"""Transliterating words and lines as people type them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import regex

from tarazu_core.languages import get_language
from tarazu_core.text.addresses import has_address

# Raise this whenever the weights, the chat list or the rules change: caches are keyed on it.
VERSION = 3

ROMAN, URDU = get_language("ur-Latn"), get_language("ur")
_LONGEST_WORD = 40
_WORD = regex.compile(r"\p{Latin}[\p{Latin}\p{Mn}]*+(?:['’][\p{Latin}\p{Mn}]++)*+")
_STRETCHED = re.compile(r"(.)\1{2,}")
_is_plain = re.compile(f"[a-z]{{1,{_LONGEST_WORD}}}").fullmatch
# Marks inside a number, such as 1,000.5, stay as they are.
_MARK = re.compile(r"[?;]|[.,](?!\d)")
_URDU_MARKS = {"?": "؟", ";": "؛", ".": "۔", ",": "،"}
_HAS_LATIN = re.compile("[A-Za-z\u00c0-\u024f]").search
_COMMON_IN_ENGLISH = 3e-6  # the share of running words that about 16,000 English words reach
_TOKEN = re.compile(r"\S+")


def transliterate_words(words: Sequence[str]) -> list[str]:
    """Each word in Urdu script. Digits, other scripts and addresses stay as they are."""
    # NumPy and the weights load on first use, not when the server starts.
    from tarazu_core.transliteration.engine import fitted_engine

    tokens = [word for word in dict.fromkeys(words) if not has_address(word)]
    whole = {token for token in tokens if token.isascii() and token.isalpha()}
    mixed = [token for token in tokens if token not in whole]
    plain = {part: _plain(part) for part in chain(sorted(whole), *map(_WORD.findall, mixed))}
    spelt = fitted_engine().spell(filter(_is_plain, plain.values()))
    urdu = {
        token: _WORD.sub(lambda part: spelt.get(plain[part[0]], part[0]), token) for token in mixed
    } | {token: spelt.get(plain[token], token) for token in whole}
    return [urdu.get(word, word) for word in words]


def transliterate_mixed(words: Iterable[str]) -> dict[str, str]:
    """The Urdu for each word with Latin letters. A plain English word stays as it is."""
    latin = [word for word in dict.fromkeys(filter(_HAS_LATIN, words)) if not has_address(word)]
    if not latin:
        return {}
    english = _english_words()
    roman = [word for word in latin if word.lower() not in english]
    return {word: word for word in latin} | dict(
        zip(roman, transliterate_words(roman), strict=True)
    )


@cache
def load_transliterator() -> None:
    """Read its tables now, so that the first Latin word does not wait for them."""
    transliterate_mixed(["zz"])


@cache
def _english_words() -> frozenset[str]:
    """The common English words that are not Roman Urdu too."""
    from tarazu_core.transliteration.engine import chat_spellings

    lines = Path(__file__).with_name("homographs.txt").read_text(encoding="utf-8").splitlines()
    both = {word for line in lines if not line.startswith("#") for word in line.split()}
    shares = get_language("en").word_frequencies()
    common = {
        word for word, share in shares.items() if share >= _COMMON_IN_ENGLISH and len(word) > 2
    }
    return frozenset(common - both - chat_spellings().keys())


def transliterate_lines(lines: Sequence[str]) -> list[str]:
    """Each line in Urdu script with Urdu punctuation, and its spacing as it was."""
    tokens = list({token: None for line in lines for token in _TOKEN.findall(line)})
    urdu = dict(zip(tokens, map(_with_urdu_marks, transliterate_words(tokens)), strict=True))
    return [_TOKEN.sub(lambda token: urdu[token[0]], line) for line in lines]


def _plain(word: str) -> str:
    """No case, accents or apostrophes, and no letter held for emphasis as in "bohaaaat"."""
    bare = word.lower() if word.isascii() else ROMAN.without_marks(word.lower()).replace("’", "")
    return _STRETCHED.sub(lambda held: held[1], bare.replace("'", ""))


def _with_urdu_marks(token: str) -> str:
    return token if has_address(token) else _MARK.sub(lambda mark: _URDU_MARKS[mark[0]], token)
