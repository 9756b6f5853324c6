"""The overlap of two glosses, as a dot product.

Algorithm 2 gives N² to each shared run of N words. Such a run holds N single words and
N(N − 1)/2 longer n-grams, so weights of 1 for words and 2 for longer n-grams add up to N².
"""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from tarazu_core.arrays.flat import owners, starts_of
from tarazu_core.english.wordnet import WordNet

_WORDS = re.compile(r"[a-z0-9]+")


@dataclass
class Glosses:
    own: csr_array  # synset × n-gram, counted in its own gloss
    extended: csr_array  # the same, with the glosses of its relatives added
    weights: np.ndarray  # of each n-gram


def gloss_words(definition: str, stop_words: Set[str]) -> list[str]:
    return [word for word in _WORDS.findall(definition.lower()) if word not in stop_words]


def index_glosses(wordnet: WordNet, stop_words: Set[str]) -> Glosses:
    own, weights = count_ngrams([gloss_words(text, stop_words) for text in wordnet.definitions])
    itself = eye_array(len(wordnet), dtype=np.int32)
    extended = csr_array((wordnet.related("hypernym", "hyponym", "meronym") + itself) @ own)
    return Glosses(_narrow(own), _narrow(extended), weights)


def _narrow(counts: csr_array) -> csr_array:
    """Narrow indices halve the memory that choosing senses has to read."""
    counts.sort_indices()
    parts = counts.data, counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
    return csr_array(parts, shape=counts.shape)


def count_ngrams(texts: Sequence[Sequence[str]]) -> tuple[csr_array, np.ndarray]:
    """Text × n-gram counts, and the weight of each column.

    Most n-grams occur once in all of WordNet and can match nothing but their own gloss.
    Those of each text share one column, which carries the sum of their weights.
    """
    number: dict[str, int] = defaultdict(count().__next__)
    words = np.array([number[word] for text in texts for word in text], np.int64)
    starts = starts_of([len(text) for text in texts])
    text_of = owners(starts)

    blocks, weights = [], []
    unshared = np.diff(starts) ** 2
    ends, codes, weight = np.arange(len(words)), words, 1
    while len(ends):
        _, grams, totals = np.unique(codes, return_inverse=True, return_counts=True)
        recurs = totals[grams] > 1
        ends, grams = ends[recurs], (np.cumsum(totals > 1) - 1)[grams[recurs]]
        shape = (len(texts), int((totals > 1).sum()))
        blocks.append(
            csr_array((np.ones(len(ends), np.int32), (text_of[ends], grams)), shape=shape)
        )
        weights.append(np.full(shape[1], weight))
        unshared -= weight * np.bincount(text_of[ends], minlength=len(texts))

        # Only an n-gram that recurs can begin a longer one that does.
        has_room = ends + 1 < starts[text_of[ends] + 1]
        ends = ends[has_room] + 1
        codes, weight = grams[has_room] * len(number) + words[ends], 2

    counts = hstack([*blocks, eye_array(len(texts), dtype=np.int32)], format="csr")
    return csr_array(counts), np.concatenate([*weights, unshared]).astype(np.int32)
