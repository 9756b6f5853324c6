"""Which of a lexicon's entries a word stands for."""

import re
from collections.abc import Collection, Iterable, Sequence
from hashlib import sha256
from itertools import compress
from typing import NamedTuple

import numpy as np

from tarazu_core.text.analysis import Floats, Ints, Mask

_JOINER = re.compile(r"(?<=\w)[-_‐](?=\w)")
# Urdu letters that never join the next one, so that a space after them cannot be seen.
_UNSEEN_SPACE = re.compile("(?<=[اآدڈذرڑزژوے]) ")
_UNWRITTEN_SPACE = re.compile(r"ے(?=\w)")  # this letter only ever ends a word

Group = tuple[int, ...]  # positions of the entries whose mean score a word gets


class Listing(NamedTuple):
    """A lexicon's entries, column by column, without their scores."""

    ids: Sequence[int] = ()
    spellings: Sequence[str] = ()
    keys: Sequence[str] = ()
    pos: Sequence[str] = ()
    senses: Sequence[str] = ()
    frequencies: Sequence[int | None] = ()

    def digest(self) -> str:
        digest = sha256(np.array([self.ids, self.frequencies], float).tobytes())
        for column in self.spellings, self.pos, self.senses:
            digest.update("\n".join([*column, ""]).encode())
        return digest.hexdigest()

    def take(self, positions: Sequence[int]) -> "Listing":
        return Listing._make(list(map(column.__getitem__, positions)) for column in self)


class Scored(NamedTuple):
    """Entries with the scores that a method will use."""

    listing: Listing
    scores: Floats
    accepted: Mask  # the others are only suggested

    def take(self, positions: Ints) -> "Scored":
        listing = self.listing.take(positions.tolist())
        return Scored(listing, self.scores[positions], self.accepted[positions])

    def only(self, entry_ids: Ints) -> "Scored":
        return self.take(np.flatnonzero(np.isin(self.listing.ids, entry_ids)))

    def plus(self, other: "Scored") -> "Scored":
        pairs = zip(self.listing, other.listing, strict=True)
        return Scored(
            Listing._make([*ours, *theirs] for ours, theirs in pairs),
            np.append(self.scores, other.scores),
            np.append(self.accepted, other.accepted),
        )


def form_of(key: str) -> str:
    """A match key in which a hyphen or an underscore between words has become a space."""
    return _JOINER.sub(" ", key) if "-" in key or "_" in key or "‐" in key else key


def _respaced(form: str) -> list[str]:
    """The other ways of spacing an Urdu entry: بے کار, بےکار and بیکار are all written."""
    ways = _UNSEEN_SPACE.sub("", form), _UNWRITTEN_SPACE.sub("ے ", form), form.replace("ے ", "ی")
    return [way for way in ways if way != form]


def other_forms(key: str) -> list[str]:
    """The forms of an entry besides that of one plain word."""
    form = form_of(key)
    return ([form] if " " in form else []) + _respaced(form)


class Lookup:
    """The entries that can occur in texts made of the given words, by form.

    `senses` are those that the texts' words were given, or None if no senses were chosen.
    """

    def __init__(self, listing: Listing, words: Collection[str], senses: set[str] | None) -> None:
        self.listing = listing
        self.by_form: dict[str, list[int]] = {}
        self.phrases: set[tuple[str, ...]] = set()
        possible: Iterable[tuple[int, str]] = enumerate(listing.keys)
        if senses is not None:
            possible = compress(possible, map((senses | {""}).__contains__, listing.senses))
        spaced = []
        for position, key in possible:
            if key in words and " " not in key:
                self.by_form.setdefault(key, []).append(position)
            if not key.isalpha() or "ے" in key:
                spaced.append(position)
        self._add_spaced(spaced, words, senses is not None)

    def _add_spaced(self, positions: list[int], words: Collection[str], by_sense: bool) -> None:
        own: dict[str, list[int]] = {}
        respaced: dict[str, list[int]] = {}
        for position in positions:
            form = form_of(self.listing.keys[position])
            if " " in form:
                own.setdefault(form, []).append(position)
            if not form.isascii():
                for way in _respaced(form):
                    respaced.setdefault(way, []).append(position)
        self.by_form = respaced | own | self.by_form
        for form, entries in (respaced | own).items():
            # Senses are chosen word by word, so there a phrase needs an entry without a sense.
            if by_sense and all(map(self.listing.senses.__getitem__, entries)):
                continue
            parts = tuple(form.split(" "))
            if len(parts) > 1 and all(map(words.__contains__, parts)):
                self.phrases.add(parts)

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
            spelling = spelling.lower()
            found = [each for each in found if listing.spellings[each].lower() == spelling] or found
            most = max(listing.frequencies[each] or 0 for each in found)
            found = [each for each in found if (listing.frequencies[each] or 0) == most]
        return tuple(found)


def _equal_or_blank(entries: list[int], column: Sequence[str], wanted: str) -> list[int]:
    if len(entries) == 1:
        return entries if column[entries[0]] in (wanted, "") else []
    equal = [entry for entry in entries if column[entry] == wanted]
    return equal or [entry for entry in entries if not column[entry]]
