"""The entries that a few texts could match, so that a large lexicon need not be read whole."""

import re
from collections import defaultdict
from collections.abc import Iterable

from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import STAR, form_of, other_forms, tokens_of, without_skin_tones
from tarazu_core.scoring.respelling import unheld
from tarazu_core.text.analysis import Term

_FEW = 20


class Shortlist:
    """It errs towards too many keys: an entry is kept if its tokens occur inside any words."""

    def __init__(self, entries: Iterable[tuple[str, str]], language: Language) -> None:
        """`entries` are pairs of a match key and a spelling."""
        self.language = language
        self._words: set[str] = set()
        self._by_token: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        for key, spelling in entries:
            form = form_of(key)
            for way in {form, *other_forms(form, spelling, language)}:
                if way == key and key.isalpha():
                    self._words.add(key)
                    continue
                tokens = [token.removesuffix(STAR) or STAR for token in tokens_of(way)]
                for token in set(tokens):
                    self._by_token[token].append((key, tokens))
        self._longest = max(map(len, [*self._words, *self._by_token]), default=0)

    def keys_for(self, terms: Iterable[Term]) -> set[str]:
        language = self.language
        spellings = {each for term in terms for each in (term.word, term.lemma, term.written)}
        forms = {form_of(language.key_of_canonical(each)) for each in spellings}
        forms |= {way for form in forms for way in (without_skin_tones(form), *unheld(form))}
        found = {
            form[start:end]
            for form in forms
            for start in range(len(form))
            for end in range(start + 1, min(start + self._longest, len(form)) + 1)
        }
        pieces = {piece for form in forms for piece in re.split(r"\d+", form)}
        found |= {
            headword for each in found | forms | pieces for headword in language.headwords(each)
        }
        keys = found & self._words
        for token in found & self._by_token.keys():
            phrases = self._by_token[token]
            # A word of a phrase is known, so it is not respelt, even where the phrase is absent.
            keys.update(key for key, _tokens in phrases[:_FEW])
            keys.update(key for key, tokens in phrases if found.issuperset(tokens))
        return keys
