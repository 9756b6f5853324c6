"""A corpus as a table of which words each text has, found by the matching that runs use."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer

from tarazu_core.errors import TarazuError
from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import Listing
from tarazu_core.scoring.matching import Matches, match
from tarazu_core.scoring.options import FOR_LEARNED
from tarazu_core.text.analysis import Analysis

_LONGEST_WORD = 40


@dataclass(frozen=True)
class WordTable:
    analysis: Analysis
    language: Language
    listing: Listing  # a word's id is its column; its frequency counts every use
    presence: csr_matrix  # text × word
    letter_runs: csr_matrix  # word × run of three to five letters

    @classmethod
    def of(cls, analysis: Analysis, language: Language) -> "WordTable":
        listing = _list_words(analysis, language)
        if not listing.ids:
            raise TarazuError("These texts have no words to learn from.")
        matches = match(analysis, listing, language, FOR_LEARNED)
        uses = csr_matrix(
            (matches.weight, (matches.text, matches.group)),
            (len(analysis), matches.group.max() + 1),
            np.float64,
        )
        members = csr_matrix(
            (
                np.ones(len(matches.member_group)),
                (matches.member_group, matches.entry_ids[matches.member_entry]),
            ),
            (uses.shape[1], len(listing.ids)),
        )
        runs = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5), dtype=np.float64)
        return cls(analysis, language, listing, uses @ members, runs.fit_transform(listing.keys))

    def match_only(self, words: Sequence[int]) -> Matches:
        """What a run would find with a lexicon of just these words."""
        return match(self.analysis, self.listing.take(words), self.language, FOR_LEARNED)


def _list_words(analysis: Analysis, language: Language) -> Listing:
    """One word for each match key, in its commonest spelling. Numbers are left out."""
    uses = np.bincount(analysis.tokens, minlength=len(analysis.terms)).tolist()
    by_spelling: Counter[str] = Counter()
    for term, count in zip(analysis.terms, uses, strict=True):
        if count and len(term.lemma) <= _LONGEST_WORD and any(map(str.isalpha, term.lemma)):
            by_spelling[term.lemma.lower()] += count
    spellings: dict[str, str] = {}
    frequencies: Counter[str] = Counter()
    for spelling, count in by_spelling.most_common():
        key = language.key_of_canonical(spelling)
        spellings.setdefault(key, spelling)
        frequencies[key] += count
    blank = [""] * len(spellings)
    return Listing(
        range(len(spellings)),
        list(spellings.values()),
        list(spellings),
        blank,
        blank,
        list(frequencies.values()),
    )
