"""Analysed texts: everything about them that does not depend on a lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tarazu_core.arrays.flat import ranges, starts_of

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]


class Term(NamedTuple):
    """One reading of a word or punctuation mark. Tokens that read alike share a term."""

    word: str
    lemma: str = ""  # what is looked up; empty for punctuation and stop words
    tag: str = ""  # the tagger's own, such as JJR
    pos: str = ""  # noun, verb, adjective or adverb, as entries have it
    sense: str = ""  # as entries have it, such as 01123148-a
    joined: bool = False  # no space stands before it
    written: str = ""  # the Roman spelling of a word that was transliterated


@dataclass(frozen=True, eq=False)
class Analysis:
    """Texts as one run of tokens. Both kinds of offset begin with 0 and end with the total."""

    terms: Sequence[Term]
    tokens: Ints  # an index into `terms` for each token
    sentence_starts: Ints  # offsets into `tokens`
    text_starts: Ints  # offsets into the sentences

    def __len__(self) -> int:
        return len(self.text_starts) - 1

    @cached_property
    def first_tokens(self) -> Ints:
        """Where each text starts, as offsets into `tokens`."""
        return self.sentence_starts[self.text_starts]

    def terms_of(self, text: int) -> list[Term]:
        start, end = self.first_tokens[text : text + 2]
        return [self.terms[token] for token in self.tokens[start:end].tolist()]


def sums_by(owners: Ints, values: Floats | Ints, size: int) -> Floats:
    """For each of `size` owners, the sum of its values."""
    return np.bincount(owners, values, size).astype(float, copy=False)


def expand(ids: Ints, pieces: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """Replace each id by `pieces[id]`. Also gives the offsets at which the ids ended up."""
    flat = np.array([piece for each in pieces for piece in each], np.int32)
    sizes = np.array([len(each) for each in pieces], np.int64)
    return flat[ranges(starts_of(sizes)[ids], sizes[ids])], starts_of(sizes[ids])
