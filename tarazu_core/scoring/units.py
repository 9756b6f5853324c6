"""Words and marks as rows of numbers, which hold all that matching needs to know of them.

A term is worked out once and packed into bytes. Texts are then those bytes joined, so that no
Python code runs for each word of each text.
"""

from struct import Struct
from typing import NamedTuple

import numpy as np

from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import Group, Lookup, form_of
from tarazu_core.scoring.negation import CLAUSE_STEP, SYMBOL, roles_of
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.phrases import EVERY_BIT, Phrases, Word, bit_of
from tarazu_core.scoring.respelling import Respeller
from tarazu_core.text.analysis import Ints, Term
from tarazu_core.text.words import CLAUSE_ENDS, is_word, split_chunk

STARTS_TOKEN, IS_WORD, ENDS_TEXT = 1, 2, 4  # the higher flags are the roles in negation


class Units(NamedTuple):
    """A unit is a mark, a word, or one of the words that were typed as one token."""

    flags: Ints
    step: Ints  # how far it moves the reach of a negator: a word 1, a clause's end far
    group: Ints  # the entries that it stands for, or −1
    word: Ints  # an index into `UnitMaker.words`
    bits: Ints  # with the next field, a quick test of whether a phrase may start: see `Phrases`
    next_bits: Ints
    start: Ints  # the letters of its token that it covers; 0 and 0 for all of them
    end: Ints

    @classmethod
    def unpack(cls, packed: bytearray) -> "Units":
        return cls._make(np.frombuffer(packed, np.int32).reshape(-1, len(cls._fields)).T)


_pack = Struct(f"={len(Units._fields)}i").pack
TEXT_END = _pack(ENDS_TEXT, CLAUSE_STEP, -1, 0, 0, 0, 0, 0)
UNKNOWN_WORD = _pack(STARTS_TOKEN | IS_WORD, 1, -1, 0, 0, 0, 0, 0)


class UnitMaker:
    def __init__(
        self, lookup: Lookup, language: Language, options: Options, first_edition: bool
    ) -> None:
        self.lookup, self.language, self.first_edition = lookup, language, first_edition
        self.sense = "" if options.uses_senses(language.code) else None  # of a phrase or a mark
        self.dropped = language.function_words if options.skips_senses(language.code) else ()
        self.roles = roles_of(language, not first_edition) if options.negation else {}
        self.phrases = Phrases(lookup, self.roles)
        self.contrasts = language.contrasts if options.negation else frozenset()
        modifiers = {word for form in self.roles for word in form.split()} | self.contrasts
        self.respeller = Respeller(lookup, language, modifiers, options.forms)
        # A group of one entry has the number of that entry. Larger groups follow those.
        self.large_groups: dict[Group, int] = {}
        self.forget_words()

    def forget_words(self) -> None:
        self.words = [Word("", ())]
        self._word_ids: dict[Word, int] = {}

    def group_id(self, group: Group) -> int:
        if len(group) < 2:
            return group[0] if group else -1
        following = len(self.lookup.listing.ids) + len(self.large_groups)
        return self.large_groups.setdefault(group, following)

    def pack(self, term: Term) -> bytes:
        """The units of a term."""
        if self.sense is not None:
            return self._pack_tagged(term)
        return self._pack_word(term, STARTS_TOKEN, 0, 0)

    def _pack_word(self, term: Term, flags: int, start: int, end: int) -> bytes:
        respeller, word = self.respeller, term.word
        form = self._form(word)
        if self.first_edition:
            group = () if form in self.dropped else self.lookup.find(form, word)
            return self._pack_unit(term, form, [form], [], group, flags, start, end)
        spellings = respeller.spellings(form)
        bases = respeller.bases(form)
        if term.written:  # a transliterated word is first looked up as it was written
            written = self._form(term.written)
            as_written = respeller.spellings(written)
            if as_written or not spellings:
                bases = respeller.bases(written) + bases
            if as_written:
                spellings, word = as_written + spellings, term.written
                term = term._replace(word=word)
        if not spellings and term.lemma:
            if pieces := respeller.pieces(word, form):
                return self._pack_pieces(pieces, term.joined, flags, start)
            if not bases and flags and not end:
                return UNKNOWN_WORD
        group = ()
        if form not in self.dropped:
            for each in spellings + bases:
                if group := self.lookup.find(each, word):
                    break
        return self._pack_unit(term, form, spellings, bases, group, flags, start, end)

    def _pack_pieces(self, pieces: list[str], joined: bool, flags: int, start: int) -> bytes:
        units = []
        for piece in pieces:
            term = Term(piece, piece, joined=joined)
            units.append(self._pack_word(term, flags, start, start + len(piece)))
            joined, flags, start = True, 0, start + len(piece)
        return b"".join(units)

    def _pack_tagged(
        self, term: Term, flags: int = STARTS_TOKEN, start: int = 0, end: int = 0
    ) -> bytes:
        """Algorithm 1 looks up a term's lemma, or else the word, and mends no spelling."""
        word, lemma, _, pos, sense, *_ = term
        form, find = self._form(word), self.lookup.find
        spellings, bases = [form], []
        if not is_word(word):
            spellings = self.respeller.spellings(form)
            group = next(filter(None, (find(each, word, "", "") for each in spellings)), ())
        elif lemma:
            group = find(self._form(lemma), lemma, pos, sense) or find(form, word, pos, sense)
            for base in (bases := self.respeller.bases(form)):
                group = group or find(base, word, pos, sense)
        else:
            group = () if self.lookup.marks.isdisjoint(word) else find(form, word, "", "")
        # The tagger's tokens may hold an emoticon, a part of one, or several emoji.
        if not (group or end or self.lookup.marks.isdisjoint(word)):
            parts = split_chunk(word, self.language)
            if len(parts) > 1:
                units = []
                for part in parts:
                    part = part._replace(joined=part.joined or term.joined)
                    units.append(self._pack_tagged(part, flags, start, start + len(part.word)))
                    flags, start = 0, start + len(part.word)
                return b"".join(units)
        return self._pack_unit(term, form, spellings, bases, group, flags, start, end)

    def _pack_unit(
        self,
        term: Term,
        form: str,
        spellings: list[str],
        bases: list[str],
        group: Group,
        flags: int,
        start: int,
        end: int,
    ) -> bytes:
        phrases, is_mark = self.phrases, not is_word(term.word)
        if is_mark:
            step = CLAUSE_STEP if form[:1] in CLAUSE_ENDS else 0
            flags |= SYMBOL
        else:
            step = 1 if self.contrasts.isdisjoint(spellings) else CLAUSE_STEP
            flags |= IS_WORD
            for each in spellings:
                if role := self.roles.get(each):
                    flags |= role
                    break
        can_be_skipped = not (step or group)
        forms = tuple(filter(phrases.parts.__contains__, spellings + bases))
        word_id = next_bits = bits = 0
        if forms or can_be_skipped:
            word = Word(term.word if forms else "", forms, is_mark, term.joined, can_be_skipped)
            word_id = self._word_ids.setdefault(word, len(self.words))
            if word_id == len(self.words):
                self.words.append(word)
            bits = EVERY_BIT if can_be_skipped else 0
            for each in forms:
                bits |= bit_of(each)
                next_bits |= phrases.next_bits.get(each, 0)
        return _pack(flags, step, self.group_id(group), word_id, bits, next_bits, start, end)

    def _form(self, word: str) -> str:
        if self.language.is_plain(word):
            return word
        return form_of(self.language.key_of_canonical(word))
