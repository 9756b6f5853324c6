"""A few example sentences for each chosen word."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from lexicon_app.extraction.notation import BREAK, Notation
from lexicon_app.extraction.vocabulary import Term

EXAMPLES = 3
_REACH = 20  # tokens on each side
_ENDS = {BREAK, ".", "!", "?", "۔", "؟", "।"}
_BEFORE_CLOSING = re.compile(r" (?=[.,;:!?)،؛۔؟।])|(?<=\() ")


class Examples:
    def __init__(self) -> None:
        self.of: dict[Term, list[str]] = defaultdict(list)
        self.tries: Counter[Term] = Counter()  # a corpus may repeat one sentence without end

    def collect(self, tokens: list[str], notation: Notation, wanted: dict[str, Term]) -> None:
        """Take sentences from a block, and drop from `wanted` the tokens that have enough."""
        for at, token in enumerate(tokens):
            if token in wanted:
                self.offer(wanted[token], tokens, at, notation)
                if self.has_enough(wanted[token]):
                    del wanted[token]

    def collect_pairs(
        self,
        tokens: list[str],
        notation: Notation,
        terms: Mapping[str, Term],
        wanted: dict[tuple[str, str], Term],
    ) -> None:
        firsts = {first for first, _ in wanted}
        openers = {token for token in set(tokens) if token in terms and terms[token][0] in firsts}
        for at, token in enumerate(tokens[:-1]):
            if token in openers and (second := terms.get(tokens[at + 1])):
                pair = (terms[token][0], second[0])
                if pair in wanted:
                    self.offer(wanted[pair], tokens, at, notation)
                    if self.has_enough(wanted[pair]):
                        del wanted[pair]

    def has_enough(self, term: Term) -> bool:
        return len(self.of[term]) >= EXAMPLES or self.tries[term] >= 4 * EXAMPLES

    def offer(self, term: Term, tokens: list[str], at: int, notation: Notation) -> None:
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
