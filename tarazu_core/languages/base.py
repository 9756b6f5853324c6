"""The rules for a language that Tarazu knows nothing special about."""

import re
import unicodedata

import regex

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
ARABIC_DIACRITICS = "\u064b-\u0652\u0656-\u0658\u0670\u0610-\u061a"
# Marks that writers leave out. In other scripts, such as Devanagari, a mark is part of the word.
_OPTIONAL_MARKS = regex.compile(
    rf"(?<=[\p{{Latin}}\p{{Greek}}])\p{{Mn}}+|[{ARABIC_DIACRITICS}\u05b0-\u05bc\u200c\u200d]"
)
_RIGHT_TO_LEFT = {"ar", "bal", "ckb", "fa", "he", "ks", "pnb", "ps", "sd", "skr", "ug", "ur", "yi"}


class Language:
    name = ""
    function_words: frozenset[str] = frozenset()  # like the next three, as match keys
    negators: frozenset[str] = frozenset()
    intensifiers: frozenset[str] = frozenset()
    contrasts: frozenset[str] = frozenset()  # each starts a clause: "not good but bad"
    negator_follows = False  # "good not" rather than "not good"
    endings: tuple[str, ...] = ()  # longest first
    dictionaries: tuple[tuple[str, str], ...] = ()  # name, and address with {word}

    def __init__(self, code: str) -> None:
        self.code = code

    def __str__(self) -> str:
        return self.name if self.name else self.code

    @property
    def direction(self) -> str:
        return "rtl" if self.code in _RIGHT_TO_LEFT or self.code.endswith("-Arab") else "ltr"

    def canonical(self, text: str) -> str:
        """The spelling that is stored: one form of each letter, no invisible marks."""
        return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())

    def key(self, text: str) -> str:
        """What searching and matching compare: no diacritics and no case either."""
        return self.key_of_canonical(self.canonical(text))

    def key_of_canonical(self, spelling: str) -> str:
        if spelling.isascii():
            return spelling.lower()
        bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", spelling.lower()))
        return " ".join(unicodedata.normalize("NFC", bare).replace("’", "'").split())

    def sort_key(self, key: str) -> bytes:
        """Bytes in alphabetical order, so that no database's collation has a say."""
        return key.encode()

    def stem(self, key: str) -> str:
        """A rough base that related forms share, to keep them in one batch."""
        for ending in self.endings:
            if key.endswith(ending) and len(key) - len(ending) >= 2:
                return key.removesuffix(ending)
        return key
