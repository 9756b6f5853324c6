"""The Roman words of a corpus: how often and where each occurs, and the machine's Urdu for it."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from evaluation.analysis.cache import analysis_of, machine_spellings
from evaluation.corpora.models import Corpus
from tarazu_core.scoring.preparation import Preparation
from tarazu_core.text.words import split_words
from tarazu_core.transliteration.text import ROMAN


class Token(NamedTuple):
    written: str
    key: str  # empty for what is not transliterated, such as a number or a comma
    urdu: str
    corrected: bool


class CorpusWords:
    def __init__(self, corpus: Corpus) -> None:
        self._analysis = analysis_of(corpus, Preparation(ROMAN.code, ROMAN.code))
        spellings = machine_spellings(corpus)
        words = [term.word for term in self._analysis.terms]
        self._keys = [ROMAN.key_of_canonical(word) for word in words]
        counts = np.bincount(self._analysis.tokens, minlength=len(words)).tolist()
        uses: Counter[str] = Counter()
        self.machine: dict[str, str] = {}
        for word, key, count in zip(words, self._keys, counts, strict=True):
            if word in spellings:
                uses[key] += count
                self.machine[key] = spellings[word]
        self.uses = dict(uses.most_common())

    def texts_with(self, key: str) -> list[int]:
        """The positions of the texts that have this word."""
        terms = [term for term, its_key in enumerate(self._keys) if its_key == key]
        tokens = np.flatnonzero(np.isin(self._analysis.tokens, terms))
        return np.unique(np.searchsorted(self._analysis.first_tokens, tokens, "right") - 1).tolist()

    def token(self, written: str, corrections: Mapping[str, str]) -> Token:
        key = ROMAN.key_of_canonical(written)
        if key not in self.machine:
            return Token(written, "", written, False)
        return Token(written, key, corrections.get(key, self.machine[key]), key in corrections)

    def side_by_side(self, text: str, corrections: Mapping[str, str]) -> list[list[Token]]:
        """A text's tokens in both scripts, grouped as they stand between its spaces."""
        return [
            [self.token(written, corrections) for written in split_words(stretch, ROMAN)]
            for stretch in text.split()
        ]


def words_of(corpus: Corpus) -> CorpusWords:
    return _in_memory(corpus, corpus.digest)


@lru_cache(maxsize=1)
def _in_memory(corpus: Corpus, digest: str) -> CorpusWords:
    return CorpusWords(corpus)
