"""Finding what is several tokens long: phrases, emoticons, joined emoji and "not only"."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tarazu_core.scoring.lookup import Lookup, tokens_of

_BITS = 31
EVERY_BIT = 2**_BITS - 1


class Word(NamedTuple):
    """A word or a mark of a text, as a possible part of a phrase."""

    spelling: str
    forms: tuple[str, ...]  # the parts of phrases that it can stand for, the best first
    is_mark: bool = False
    joined: bool = False
    can_be_skipped: bool = False  # a hyphen or a quotation mark may stand between two words


class Phrase(NamedTuple):
    end: int
    form: str
    spelling: str


def bit_of(form: str) -> int:
    return 1 << hash(form) % _BITS


class Phrases:
    """`next_bits` has, for each first token, the bits of the tokens that can come second.

    One array operation on those rules out nearly every place where no phrase starts.
    """

    def __init__(self, lookup: Lookup, modifiers: Collection[str]) -> None:
        phrases = lookup.phrases | {form: tokens_of(form) for form in modifiers if " " in form}
        self.forms = set(phrases)
        self.parts = {token for tokens in phrases.values() for token in tokens}
        self.beginnings: set[str] = set()
        self.next_bits: dict[str, int] = {}
        for form, tokens in phrases.items():
            self.next_bits[tokens[0]] = self.next_bits.get(tokens[0], 0) | bit_of(tokens[1])
            end = 0
            for token in tokens[:-1]:
                end = form.index(token, end) + len(token)
                self.beginnings.add(form[:end])

    def longest_at(
        self, start: int, word_ids: Sequence[int], words: list[Word]
    ) -> tuple[Phrase | None, int]:
        """The longest phrase that starts there, and the end of the words that decide it.

        A text's end has no forms, so the search stops there.
        """
        before = words[word_ids[start]]
        # Each reading so far: its form, its spelling, and whether marks were skipped at its end.
        readings = [(form, before.spelling, False) for form in before.forms]
        found, at = None, start
        while readings:
            at += 1
            word = words[word_ids[at]]
            gap = "" if word.joined and (word.is_mark or before.is_mark) else " "
            longer = []
            for so_far, spelling, skipped in readings:
                if word.can_be_skipped and (skipped or not before.is_mark):
                    longer.append((so_far, spelling, True))
                if skipped and word.is_mark:
                    continue
                between = " " if skipped else gap
                for part in word.forms:
                    form, spelt = so_far + between + part, spelling + between + word.spelling
                    if form in self.forms and (not found or found.end <= at):
                        found = Phrase(at + 1, form, spelt)
                    if form in self.beginnings:
                        longer.append((form, spelt, False))
            readings, before = longer, word
        return found, at + 1
