"""The words of a corpus that no entry matched."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from evaluation.analysis.structure import Analysis, Mask
from evaluation.methods.matching import Matches
from lexicon_app.languages import Language

MOST_TERMS = 5000


class Gap(NamedTuple):
    word: str
    pos: str
    uses: int


def gaps_in(analysis: Analysis, matches: Matches, seen: Mask, language: Language) -> list[Gap]:
    """Commonest first, without function words, numbers and single letters."""
    edges = np.zeros(len(analysis.tokens) + 1, np.int8)
    edges[matches.start] += 1
    edges[matches.end] -= 1
    unmatched = edges.cumsum(dtype=np.int8)[:-1] == 0
    counted = unmatched & np.repeat(seen, np.diff(analysis.first_tokens))
    counts = np.bincount(analysis.tokens[counted], minlength=len(analysis.terms))

    uses: Counter[tuple[str, str]] = Counter()
    spellings: dict[str, str] = {}
    for number in np.argsort(-counts, kind="stable")[: min(MOST_TERMS, np.count_nonzero(counts))]:
        term = analysis.terms[number]
        key = language.key_of_canonical(term.lemma)
        if len(key) > 1 and key[0].isalpha() and key not in language.function_words:
            pos = term.pos if term.sense else ""  # on a name, the tagger only guesses
            uses[spellings.setdefault(key, term.lemma.lower()), pos] += int(counts[number])
    return [Gap(word, pos, count) for (word, pos), count in uses.most_common()]
