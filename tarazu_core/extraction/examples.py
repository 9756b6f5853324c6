"""A few example sentences for each chosen word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeVar

from tarazu_core.extraction.notation import BREAK, Notation
from tarazu_core.extraction.vocabulary import Term

Key = TypeVar("Key")

EXAMPLES = 3
_REACH = 20  # tokens on each side
_ENDS = {BREAK, ".", "!", "?", "۔", "؟", "।"}
_BEFORE_CLOSING = re.compile(r" (?=[.,;:!?)،؛۔؟।])|(?<=\() ")


class Examples:
    def __init__(self) -> None:
        self.of: dict[Term, list[str]] = defaultdict(list)
        self.tries: Counter[Term] = Counter()  # a corpus may repeat one sentence without end

    def collect(
        self, tokens: list[str], keys: Iterable[Key], notation: Notation, wanted: dict[Key, Term]
    ) -> None:
        """Take sentences from a block. `keys` are its tokens, or its pairs of them.

        A key whose term has enough leaves `wanted`.
        """
        for at, key in enumerate(keys if wanted else ()):
            if key in wanted:
                self._offer(wanted[key], tokens, at, notation)
                if self.has_enough(wanted[key]):
                    del wanted[key]

    def has_enough(self, term: Term) -> bool:
        return len(self.of[term]) >= EXAMPLES or self.tries[term] >= 4 * EXAMPLES

    def _offer(self, term: Term, tokens: list[str], at: int, notation: Notation) -> None:
        if not self.has_enough(term):
            self.tries[term] += 1
            sentence = _sentence(tokens, at, notation)
            if " " in sentence and sentence not in self.of[term]:
                self.of[term].append(sentence)


def _sentence(tokens: list[str], at: int, notation: Notation) -> str:
    before = _until_end(tokens[max(0, at - _REACH) : at][::-1], notation)
    after = _until_end(tokens[at : at + _REACH], notation)
    if before and before[-1] in _ENDS:
        before.pop()
    words = [word for word in before[::-1] + after if word != BREAK]
    return _BEFORE_CLOSING.sub("", " ".join(words))[:400]


def _until_end(tokens: list[str], notation: Notation) -> list[str]:
    words = []
    for token in tokens:
        words.append(word := notation.parts(token)[0])
        if word in _ENDS:
            return words
    return [*words, "…"] if len(tokens) == _REACH else words
