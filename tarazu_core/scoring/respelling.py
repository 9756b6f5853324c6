"""From a word as it was typed to the words that a lexicon knows."""

import re
from collections.abc import Collection
from functools import cache
from itertools import accumulate, filterfalse, pairwise, product

import regex

from tarazu_core.languages import Language, get_language
from tarazu_core.scoring.lookup import STAR, Lookup, without_skin_tones
from tarazu_core.text.words import ZWNJ

# To `re`, the vowel signs of the Indian scripts, Thai and Lao are no letters.
_HELD = re.compile(r"(?!\d)([\w\u0900-\u0eff])\1\1+")
_FROM_HELD_LETTER = re.compile(r"([^ ])\1\1[^ ]*").finditer  # to the end of its word
_MOST_HELD_LETTERS = 4
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー"
_UNSPACED_LETTERS = regex.compile(rf"(?:[{_UNSPACED}][\p{{M}}\uff9e\uff9f]*)")
_DIGITS_OR_LETTERS = re.compile(r"\d+|\D+").findall
_AFTER_ZWNJ = re.compile(f"(?<={ZWNJ})(?=[^{ZWNJ}])").split
_AT_APOSTROPHES = re.compile("(['’])").split
_SKIN_TONES_FROM = "\u2600"  # no emoji that takes one comes earlier
_LONGEST_RUN_TOGETHER = 30
_COMMON = 1e-5  # the share of running words above which a word can be a part of a run-together one


def unheld(form: str) -> list[str]:
    """The word with each letter that is held for emphasis written twice or once."""
    if not _HELD.search(form):
        return []
    parts = _HELD.split(form, _MOST_HELD_LETTERS)
    choices = [(part * 2, part) if at % 2 else (part,) for at, part in enumerate(parts)]
    return list(map("".join, product(*choices)))


@cache
def _common_words(code: str) -> tuple[set[str], set[str]]:
    """Those of a language's common words that may lose their space, and all of them."""
    language = get_language(code)
    shares = language.word_frequencies()
    words = {word for word, share in shares.items() if share > _COMMON and len(word) > 2}
    words |= language.function_words
    return set(filter(language.may_run_on, words)), words


class Respeller:
    """`modifiers` are the words of the negators and intensifiers in use."""

    def __init__(
        self, lookup: Lookup, language: Language, modifiers: Collection[str], inflected: bool
    ) -> None:
        self.language, self.stems = language, lookup.stems
        self.inflected = inflected and language.has_headwords
        self.known = {*lookup.by_form, *lookup.parts, *modifiers}
        self._longest_stem = max(map(len, self.stems), default=0)
        self._longest = max(map(len, self.known), default=0)
        self._not_plain = re.compile(f" ([{language.plain_letters}]*+[^ ]+)").findall
        self._run_on = self._words_that_run_on()

    def spellings(self, form: str) -> list[str]:
        """The known forms that this one is a way of typing: itself, or with no letter held."""
        if form > _SKIN_TONES_FROM and (plain := without_skin_tones(form)) != form:
            return [each for each in (form, plain) if each in self.known]
        if form in self.known:
            return [form]
        ways = unheld(form)
        if self.known.isdisjoint(ways):
            return []
        # "Goooood" is "good" even to a lexicon that has only "god".
        shares = self.language.word_frequencies()
        commonest = max(ways, key=lambda way: (shares.get(way, 0), way in self.known))
        possible = [way for way in (commonest, *ways) if len(way) >= len(commonest)]
        return list(filter(self.known.__contains__, possible))[:1]

    def bases(self, form: str) -> list[str]:
        """The known starred stems of a word, longest first, and then its headwords."""
        if not (self.stems or self.inflected):
            return []
        ways = [form, *unheld(form)]
        found = [
            way[:end] + STAR
            for end in range(min(len(form), self._longest_stem), 0, -1)
            for way in ways
            if way[:end] in self.stems
        ]
        if self.inflected and form not in self.language.function_words:
            headwords = (each for way in ways for each in self.language.headwords(way))
            found += filter(self.known.__contains__, headwords)
        return found

    def pieces(self, word: str, form: str) -> list[str]:
        """The words that were typed as this unknown one, or none. Together they spell it."""
        if ZWNJ in word and len(pieces := _AFTER_ZWNJ(word)) > 1:
            return pieces
        if self.language.joins_by_apostrophe and len(pieces := _AT_APOSTROPHES(word)) > 1:
            return pieces if any(map(self._is_known_word, pieces)) else []
        if not word.isalpha() and len(pieces := _DIGITS_OR_LETTERS(word)) > 1:
            return pieces if any(map(self._is_known_word, pieces)) else []
        if word.isascii():
            return []
        if max(word) > "\u0e00" and _UNSPACED_LETTERS.search(word):
            return self._segmented(word)
        return [] if word != form or self.bases(form) else self._spaced(form)

    def _is_known_word(self, piece: str) -> bool:
        form = self.language.key_of_canonical(piece)
        return (
            not piece.isdigit() and len(form) > 1 and any(self.spellings(form) + self.bases(form))
        )

    def _spaced(self, form: str) -> list[str]:
        """Two or more words with no space between them, if the whole is no word itself."""
        heads, words, common = self._run_on
        if not heads or form in common or len(form) > _LONGEST_RUN_TOGETHER:
            return []
        for at in range(len(form) - 2, 1, -1):
            if (head := form[:at]) in heads:
                rest = [tail] if (tail := form[at:]) in words else self._spaced(tail)
                if rest and not self.known.isdisjoint([head, *rest]):
                    return [head, *rest]
        return []

    def _words_that_run_on(self) -> tuple[set[str], set[str], Collection[str]]:
        """The words that may lose their space, those that may follow them, and all real words."""
        if not self.language.drops_spaces:
            return set(), set(), ()
        # Two letters are too often a part of a word by chance.
        own = {form for form in self.known if len(form) > 2}
        heads, words = _common_words(self.language.code)
        heads = heads.union(filter(self.language.may_run_on, own))
        return heads, words | own, self.language.word_frequencies()

    def worth_reading(self, words: list[str]) -> set[str]:
        """Those of these chunks or tokens that may be more than one plain, unknown word."""
        worth, joined = self.known.intersection(words), " " + " ".join(words)
        worth.update(self._not_plain(joined))
        for held in _FROM_HELD_LETTER(joined):
            worth.add(joined[joined.rindex(" ", 0, held.start()) + 1 : held.end()])
        if self.stems or self.inflected:
            worth.update(filter(self.bases, words))
        heads, _, common = self._run_on
        if heads:
            rare = filterfalse(common.__contains__, filterfalse(worth.__contains__, words))
            worth.update(list(filter(self._spaced, rare)))
        return worth

    def _segmented(self, run: str) -> list[str]:
        """A script without spaces: the longest known word at each place, from left to right."""
        edges = {at for letter in _UNSPACED_LETTERS.finditer(run) for at in letter.span()}
        cuts = sorted({0, len(run)} | edges)
        key, key_cuts = self.language.key_of_canonical(run), cuts
        if len(key) != len(run):  # the Thai vowel ำ is two letters in a key, and ﾊﾞ is one
            letters = [self.language.key_of_canonical(run[a:b]) for a, b in pairwise(cuts)]
            key, key_cuts = "".join(letters), list(accumulate(map(len, letters), initial=0))
        pieces: list[str] = []
        at, is_open = 0, False
        while at < len(cuts) - 1:
            start, ends = cuts[at], range(min(at + self._longest, len(cuts) - 1), at, -1)
            end = next((end for end in ends if key[key_cuts[at] : key_cuts[end]] in self.known), 0)
            piece = run[start : cuts[end or at + 1]]
            # Unknown letters go in twos, about a word's length, so that negators reach as far.
            if is_open and not end and not piece.isascii():
                pieces[-1] += piece
                is_open = False
            else:
                pieces.append(piece)
                is_open = not end and not piece.isascii()
            at = end or at + 1
        return pieces if len(pieces) > 1 else []
