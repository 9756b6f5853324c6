"""The rules for a language that Tarazu knows nothing special about."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple, Self

import regex

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
ARABIC_DIACRITICS = "\u064b-\u0652\u0656-\u0658\u0670\u0610-\u061a"
# Marks that writers leave out. In other scripts, such as Devanagari, a mark is part of the word.
# Tatweel, joiners and variation selectors change only how a word or an emoji is drawn.
_OPTIONAL_MARKS = regex.compile(
    r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+"
    rf"|[{ARABIC_DIACRITICS}\u05b0-\u05bc\u0640\u200c\u200d\ufe00-\ufe0f]"
)
_MAY_BE_STYLED = regex.compile(r"[\p{L}\p{N}\uff01-\uff5e]+")  # wide, bold and shaped letters
_RIGHT_TO_LEFT = {"ar", "bal", "ckb", "fa", "he", "ks", "pnb", "ps", "sd", "skr", "ug", "ur", "yi"}
# wordfreq files these languages under other codes.
_WORDFREQ_CODES = {"no": "nb", "tl": "fil", "hr": "sh", "sr": "sh", "sr-Latn": "sh", "bs": "sh"}


class Negation(NamedTuple):
    """The words that flip or double a neighbour. One item may be several words."""

    negators: tuple[str, ...] = ()
    intensifiers: tuple[str, ...] = ()
    negator_follows: bool = False  # "good not" rather than "not good"

    @classmethod
    def of(
        cls, negators: Iterable[str], intensifiers: Iterable[str], negator_follows: bool
    ) -> "Negation":
        return cls(tuple(negators), tuple(intensifiers), negator_follows)


class Language:
    name = ""
    negation = Negation()  # a lexicon may have its own: see `with_negation`
    # The next six hold match keys.
    function_words: frozenset[str] = frozenset()
    contrasts: frozenset[str] = frozenset()  # each starts a clause: "not good but bad"
    false_negators: frozenset[str] = frozenset()  # "not only"
    leading_negators: frozenset[str] = frozenset()  # they come first, though the others follow
    paired_negators: frozenset[str] = frozenset()  # said twice, they mean "neither … nor"
    light_verbs: frozenset[str] = frozenset()  # a negator before one negates it, and is in no pair
    endings: tuple[str, ...] = ()  # longest first
    dictionaries: tuple[tuple[str, str], ...] = ()  # name, and address with {word}
    letter_variants: Mapping[int, str | None] = {}  # other ways to type a letter
    plain_letters = ascii_lowercase  # a word of only these is its own spelling and match key
    drops_spaces = False  # whether `may_run_on` is ever true
    joins_by_apostrophe = False  # as French does in l'amour
    has_headwords = False  # whether `headwords` knows the language's inflections

    def __init__(self, code: str) -> None:
        self.code = code
        self.is_plain = re.compile(f"[{self.plain_letters}]+").fullmatch

    def __str__(self) -> str:
        return self.name if self.name else self.code

    @property
    def direction(self) -> str:
        return "rtl" if self.code in _RIGHT_TO_LEFT or self.code.endswith("-Arab") else "ltr"

    @property
    def negators(self) -> frozenset[str]:
        """The negators as match keys."""
        return frozenset(map(self.key, self.negation.negators))

    def with_negation(self, negation: Negation) -> Self:
        changed = copy(self)
        changed.negation = negation
        return changed

    def canonical(self, text: str) -> str:
        """The spelling that is stored: one form of each letter, no invisible marks."""
        if text.isascii() and text.isprintable() and " " not in text:
            return text
        return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())

    def key(self, text: str) -> str:
        """What searching and matching compare: no diacritics and no case either."""
        return self.key_of_canonical(self.canonical(text))

    def key_of_canonical(self, spelling: str) -> str:
        if spelling.isascii():
            return self.lower(spelling)
        if not unicodedata.is_normalized("NFKC", spelling):
            spelling = _MAY_BE_STYLED.sub(lambda m: unicodedata.normalize("NFKC", m[0]), spelling)
        bare = self.without_marks(self.lower(spelling).casefold())
        bare = bare.translate(self.letter_variants) if self.letter_variants else bare
        return " ".join(bare.replace("’", "'").split())

    def lower(self, text: str) -> str:
        return text.lower()

    def without_marks(self, text: str) -> str:
        bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", text))
        return unicodedata.normalize("NFC", bare)

    def other_spellings(self, key: str) -> Iterable[str]:
        """The other keys that people type for an entry."""
        return ()

    def headwords(self, key: str) -> Iterable[str]:
        """The dictionary forms of which this may be an inflection, the likeliest first."""
        return ()

    def may_run_on(self, key: str) -> bool:
        """Whether writers leave out the space after this word."""
        return False

    def word_frequencies(self) -> Mapping[str, float]:
        """wordfreq's share of each common word, or nothing if it has no list for the language."""
        return _frequencies(self.wordfreq_code)

    @property
    def wordfreq_code(self) -> str:
        return _WORDFREQ_CODES.get(self.code, self.code)

    def sort_key(self, key: str) -> bytes:
        """Bytes in alphabetical order, so that no database's collation has a say."""
        return key.encode()

    def stem(self, key: str) -> str:
        """A rough base that related forms share, to keep them in one batch."""
        for ending in self.endings:
            if key.endswith(ending) and len(key) - len(ending) >= 2:
                return key.removesuffix(ending)
        return key


@cache
def _frequencies(code: str) -> Mapping[str, float]:
    import wordfreq

    has_list = code in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(code, "small") if has_list else {}


def listed(text: str) -> tuple[str, ...]:
    """The items of a list written with spaces between them, and _ for a space inside one."""
    return tuple(item.replace("_", " ") for item in text.split())
