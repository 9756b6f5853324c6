"""What a guideline check is: a way to find related words, and the scores that clash for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

from tarazu_core.statistics.agreement import sign


class Word(NamedTuple):
    id: int
    spelling: str
    key: str
    pos: str  # empty where the word list gave none


# A word and the one that it is held against. A check of single words pairs a word with itself.
Related = tuple[Word, Word]


class Vocabulary:
    """A lexicon's words by match key."""

    def __init__(self, words: Iterable[Word]) -> None:
        self._by_key: dict[str, list[Word]] = {}
        for word in words:
            self._by_key.setdefault(word.key, []).append(word)

    def __contains__(self, key: str) -> bool:
        return key in self._by_key

    def spelled(self, key: str, *classes: str) -> list[Word]:
        """The words with this key that are, or for all we know may be, of one of the classes."""
        return [word for word in self._by_key.get(key, ()) if word.pos in (*classes, "")]

    def ending_in(self, endings: str | tuple[str, ...], *classes: str) -> Iterator[Word]:
        for key in self._by_key:
            if key.endswith(endings):
                yield from self.spelled(key, *classes)

    def starting_with(self, prefixes: str | tuple[str, ...]) -> Iterator[Word]:
        for key, words in self._by_key.items():
            if key.startswith(prefixes):
                yield from words

    def namesakes(self) -> Iterator[Related]:
        """Each two words with one key."""
        for words in self._by_key.values():
            if len(words) > 1:
                yield from combinations(words, 2)

    def alike(self, form_of: Callable[[str], str]) -> Iterator[Related]:
        """Each two words whose keys differ, but have the same form."""
        keys_of = defaultdict(list)
        for key in self._by_key:
            if (form := form_of(key)) != key:
                keys_of[form].append(key)
        for form, keys in keys_of.items():
            for one, other in combinations([*keys, form], 2):
                yield from product(self._by_key[one], self._by_key.get(other, ()))


@dataclass(frozen=True)
class Check:
    id: str  # its wording is under this id in annotation.checks.findings
    guideline: int | None  # the number among the language's default guidelines
    find: Callable[[Vocabulary], Iterable[Related]]
    clash: Callable[[int, int], bool] | None  # None for a note, which no scores contradict


def opposite(score: int, other: int) -> bool:
    return score * other < 0


def weaker_or_opposite(score: int, base: int) -> bool:
    return opposite(score, base) or abs(score) < abs(base)


def same_sign(score: int, base: int) -> bool:
    return sign(score) == sign(base) != 0


def may_share_class(word: Word, other: Word) -> bool:
    return word.pos == other.pos or not word.pos or not other.pos
