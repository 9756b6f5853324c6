"""The words of analysed texts in order, with punctuation reduced to clause boundaries."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import form_of
from tarazu_core.text.analysis import Analysis, Mask
from tarazu_core.text.words import CLAUSE_ENDS, is_word


class Stream:
    def __init__(self, analysis: Analysis, language: Language) -> None:
        words = [term.word for term in analysis.terms]
        lemmas = [term.lemma for term in analysis.terms]
        self.form_by_spelling = {
            spelling: form_of(language.key_of_canonical(spelling))
            for spelling in {*words, *lemmas}
            if is_word(spelling)
        }
        self.forms = list(dict.fromkeys(self.form_by_spelling.values()))
        self.form_ids = {form: number for number, form in enumerate(self.forms)}
        ids = {spelling: self.form_ids[form] for spelling, form in self.form_by_spelling.items()}
        token_forms = np.array([ids.get(word, -1) for word in words], np.int32)[analysis.tokens]

        ends_clause = np.array([word in CLAUSE_ENDS for word in words], bool)[analysis.tokens]
        starts_clause = np.concatenate(([False], ends_clause))
        starts_clause[analysis.sentence_starts] = True

        # One item for each word: where it is among the tokens, its form and its clause.
        self.token = np.flatnonzero(token_forms >= 0)
        self.form = token_forms[self.token]
        self.clause = starts_clause.cumsum(dtype=np.int32)[self.token]

    def __len__(self) -> int:
        return len(self.token)

    def among(self, forms: Collection[str]) -> Mask:
        return np.array([form in forms for form in self.forms], bool)[self.form]


stream_of = lru_cache(maxsize=2)(Stream)  # one corpus usually meets several lexicons in a row
