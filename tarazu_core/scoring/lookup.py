"""Which of a lexicon's entries a word stands for."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from tarazu_core.languages import Language
from tarazu_core.text.analysis import Floats, Ints, Mask
from tarazu_core.text.words import SCRIPT_CHANGE, TOKEN, WORD, ZWNJ

STAR = "*"  # it ends a stem, which stands for every word that begins so
_JOINER = regex.compile(r"(?<=[\p{L}\p{M}\p{N}])[-_‐](?=[\p{L}\p{N}])")
_SKIN_TONES = re.compile("(?<=.)[\U0001f3fb-\U0001f3ff]")
_TOKENS = regex.compile(rf"(?<!\*){WORD}\*$|{TOKEN}").findall
_LONGEST_HEART = 10
_IN_WORDS = "-'./"  # marks that are more often inside a word than in an emoticon

Group = tuple[int, ...]  # positions of the entries whose mean score a word gets


class Listing(NamedTuple):
    """A lexicon's entries, column by column, without their scores."""

    ids: Sequence[int] = ()
    spellings: Sequence[str] = ()
    keys: Sequence[str] = ()
    pos: Sequence[str] = ()
    senses: Sequence[str] = ()
    frequencies: Sequence[int | None] = ()
    variants: Sequence[tuple[int, str]] = ()  # no column: an entry's id, and another spelling of it

    def digest(self) -> str:
        digest = sha256(np.array([self.ids, self.frequencies], float).tobytes())
        for column in self.spellings, self.pos, self.senses:
            digest.update("\n".join([*column, ""]).encode())
        for entry_id, spelling in self.variants:
            digest.update(f"{entry_id} {spelling}\n".encode())
        return digest.hexdigest()

    def take(self, positions: Sequence[int]) -> "Listing":
        columns = [list(map(column.__getitem__, positions)) for column in self[:-1]]
        return Listing._make([*columns, self.variants])

    def variants_by_position(self) -> Iterator[tuple[int, str]]:
        places = {pk: at for at, pk in enumerate(self.ids)} if self.variants else {}
        return ((places[pk], spelling) for pk, spelling in self.variants if pk in places)


class ScoredEntries(NamedTuple):
    """Entries with the scores that a method will use."""

    listing: Listing
    scores: Floats
    accepted: Mask  # the others are only suggested

    def take(self, positions: Ints) -> "ScoredEntries":
        listing = self.listing.take(positions.tolist())
        return ScoredEntries(listing, self.scores[positions], self.accepted[positions])

    def only(self, entry_ids: Ints) -> "ScoredEntries":
        return self.take(np.flatnonzero(np.isin(self.listing.ids, entry_ids)))

    def plus(self, other: "ScoredEntries") -> "ScoredEntries":
        pairs = zip(self.listing, other.listing, strict=True)
        return ScoredEntries(
            Listing._make([*ours, *theirs] for ours, theirs in pairs),
            np.append(self.scores, other.scores),
            np.append(self.accepted, other.accepted),
        )


def form_of(key: str) -> str:
    """A match key in which a hyphen or an underscore between words has become a space."""
    return _JOINER.sub(" ", key) if "-" in key or "_" in key or "‐" in key else key


def without_skin_tones(form: str) -> str:
    return _SKIN_TONES.sub("", form)


def tokens_of(form: str) -> list[str]:
    """The words, starred stems and marks of an entry's form."""
    return [
        token for part in form.split() for token in ([part] if part.isalpha() else _TOKENS(part))
    ]


def other_forms(form: str, spelling: str, language: Language) -> Iterator[str]:
    """The other ways to type an entry. Each gives way to an entry that is spelt so."""
    yield from language.other_spellings(form)
    if form.endswith("3") and not form[0].isalnum() and not form[-2].isalnum():  # as in <333
        yield from (form + "3" * more for more in range(1, _LONGEST_HEART))
    if spelling.isascii() or language.is_plain(spelling):
        return
    if min(spelling) <= "z":
        yield form_of(language.key(SCRIPT_CHANGE.sub(" ", spelling)))
    if not spelling.isalpha():
        yield without_skin_tones(form)
        if ZWNJ in spelling:
            yield form_of(language.key(spelling.replace(ZWNJ, " ")))
        if form.endswith(STAR):  # in a script without spaces, a stem is found inside a run
            yield form[:-1]


class Lookup:
    """A lexicon's entries by form. Where senses are chosen, a phrase must be an entry with none."""

    def __init__(self, listing: Listing, language: Language, by_sense: bool = False) -> None:
        self.listing, self.language = listing, language
        own: dict[str, list[int]] = {}
        others: dict[str, list[int]] = {}
        merged = list(listing.variants_by_position())
        self.small_variants = {(at, language.lower(spelling)) for at, spelling in merged}
        entries = zip(range(len(listing.keys)), listing.keys, listing.spellings, strict=True)
        variants = ((at, language.key(spelling), spelling) for at, spelling in merged)
        for position, key, spelling in chain(entries, variants):
            form = form_of(key)
            if position not in (same := own.setdefault(form, [])):
                same.append(position)
            for way in other_forms(form, spelling, language):
                if way not in (form, "") and position not in others.setdefault(way, []):
                    others[way].append(position)
        self.by_form = others | own
        self.phrases: dict[str, list[str]] = {}  # the tokens of each form that has several
        self.parts: set[str] = set()  # the tokens of the forms that are not one plain word
        for form, found in self.by_form.items():
            if not form.isalpha() and not (by_sense and all(listing.senses[at] for at in found)):
                tokens = tokens_of(form)
                self.parts.update(tokens)
                if len(tokens) > 1:
                    self.phrases[form] = tokens
        self.stems = {part[:-1] for part in self.parts if len(part) > 1 and part.endswith(STAR)}
        self.marks = {part[0] for part in self.parts if not part[0].isalnum()} - set(_IN_WORDS)

    def find(self, form: str, spelling: str, pos: str = "", sense: str | None = None) -> Group:
        """The entries that count for a word: one, several to be averaged, or none."""
        found = self.by_form.get(form)
        if not found:
            return ()
        listing = self.listing
        if sense is not None:
            found = _equal_or_blank(found, listing.senses, sense)
        if pos:
            found = _equal_or_blank(found, listing.pos, pos)
        if len(found) > 1:
            # Case tells emoticons apart, but not words, which have a capital wherever they begin.
            lower = self.language.lower
            small = lower(spelling)
            found = [
                at
                for at in found
                if lower(listing.spellings[at]) == small or (at, small) in self.small_variants
            ] or found
            if not form[:1].isalnum():
                found = [at for at in found if listing.spellings[at] == spelling] or found
            most = max(listing.frequencies[each] or 0 for each in found)
            found = [each for each in found if (listing.frequencies[each] or 0) == most]
        return tuple(found)


def _equal_or_blank(entries: list[int], column: Sequence[str], wanted: str) -> list[int]:
    if len(entries) == 1:
        return entries if column[entries[0]] in (wanted, "") else []
    equal = [entry for entry in entries if column[entry] == wanted]
    return equal or [entry for entry in entries if not column[entry]]
