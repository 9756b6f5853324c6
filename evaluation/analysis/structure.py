"""Analysed texts: everything about them that does not depend on a lexicon."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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


@dataclass(frozen=True, eq=False)
class Analysis:
    """Texts as one run of tokens. Both kinds of offset begin with 0 and end with the total."""

    terms: Sequence[Term]
    tokens: Ints  # an index into `terms` for each token
    sentence_starts: Ints  # offsets into `tokens`
    text_starts: Ints  # offsets into the sentences

    @classmethod
    def of(cls, texts: Sequence[Sequence[Sequence[Term]]]) -> "Analysis":
        """From texts that are lists of sentences that are lists of terms."""
        ids: dict[Term, int] = {}
        sentences = [sentence for text in texts for sentence in text]
        tokens = [ids.setdefault(term, len(ids)) for sentence in sentences for term in sentence]
        return cls(
            list(ids),
            np.array(tokens, np.int32),
            offsets(map(len, sentences)),
            offsets(map(len, texts)),
        )

    def __len__(self) -> int:
        return len(self.text_starts) - 1

    @cached_property
    def first_tokens(self) -> Ints:
        """Where each text starts, as offsets into `tokens`."""
        return self.sentence_starts[self.text_starts]

    def terms_of(self, text: int) -> list[Term]:
        start, end = self.first_tokens[text : text + 2]
        return [self.terms[token] for token in self.tokens[start:end].tolist()]


def offsets(lengths: Iterable[int] | Ints) -> Ints:
    """Where pieces of these lengths start when laid end to end, and where the last one ends."""
    sizes = lengths if isinstance(lengths, np.ndarray) else np.fromiter(lengths, np.int64)
    return np.concatenate(([0], np.cumsum(sizes)))


def sums_by(owners: Ints, values: Floats | Ints, size: int) -> Floats:
    """For each of `size` owners, the sum of its values."""
    return np.bincount(owners, values, size).astype(float, copy=False)


def expand(ids: Ints, pieces: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """Replace each id by `pieces[id]`. Also gives the offsets at which the ids ended up."""
    flat = np.array([piece for each in pieces for piece in each], np.int32)
    sources = offsets(map(len, pieces))
    lengths = np.diff(sources)[ids]
    starts = offsets(lengths)
    return flat[np.repeat(sources[ids] - starts[:-1], lengths) + np.arange(starts[-1])], starts
