"""From a tagged word to its lemma in WordNet, and which words are left out."""

import re
from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

import nltk
import numpy as np

from tarazu_core.arrays.flat import distinct
from tarazu_core.english.tagger import Tagger, tag_tokens
from tarazu_core.english.tokens import Tokens
from tarazu_core.english.wordnet import WordNet
from tarazu_core.languages import get_language

_LETTERS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}  # by the start of a Penn Treebank tag
_SHORT_WORD = re.compile("[^aeiou]+[aeiou][^aeiouwxy]")
_UNINFLECTED = ("NN", "NNP", "VB", "VBP", "JJ", "RB")


class Form(NamedTuple):
    """A word with one tag."""

    word: str
    tag: str
    letter: str  # WordNet's part of speech, or "" for the others
    lemma: str
    counts: bool  # false for stop words, numbers and punctuation


@dataclass
class Lemmatiser:
    wordnet: WordNet
    stop_words: Set[str]
    takes_shortest: bool = False  # as runs of the first edition did

    def __post_init__(self) -> None:
        self.endings = nltk.corpus.reader.WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS
        self.key = get_language("en").key

    def form(self, word: str, tag: str) -> Form:
        key, letter = self.key(word), _LETTERS.get(tag[:2], "")
        counts = self._counts(key)
        return Form(word, tag, letter, self.lemma(key, tag) if letter and counts else key, counts)

    def lemma(self, key: str, tag: str) -> str:
        """Of the base forms that WordNet's rules give, the one that its tagged texts use most."""
        letter = _LETTERS[tag[:2]]
        known = self.wordnet.lemmas[letter]
        forms = [form for form in (key, *self._bases(key, letter)) if form in known]
        if len(forms) < 2:
            return forms[0] if forms else key
        if self.takes_shortest:
            return min(forms, key=len)
        if tag in _UNINFLECTED and key in known:  # "they bore me" is not a form of "bear"
            return key
        counts = self.wordnet.lemma_counts
        return max(forms, key=lambda form: (not _would_double(form, key), counts[known[form]]))

    def _bases(self, key: str, letter: str) -> list[str]:
        if irregular := self.wordnet.exceptions[letter].get(key):
            return irregular
        if key.endswith("ss"):  # WordNet's own rule; NLTK turns "boss" into the genus Bos
            return []
        return [key[: -len(old)] + new for old, new in self.endings[letter] if key.endswith(old)]

    def _counts(self, key: str) -> bool:
        # The stop list has the halves of contractions without their apostrophe: s, ll, t.
        is_stop_word = key == "n't" or key.removeprefix("'") in self.stop_words
        return not is_stop_word and any(map(str.isalpha, key))


def _would_double(base: str, key: str) -> bool:
    """A short word doubles its last letter before an ending: "pined" is no form of "pin"."""
    return bool(_SHORT_WORD.fullmatch(base)) and key.startswith((f"{base}e", f"{base}i"))


def forms_of(
    tokens: Tokens, tagger: Tagger, lemmatiser: Lemmatiser
) -> tuple[list[Form], np.ndarray]:
    """Tag and lemmatise. Gives each distinct form, and every token as its place among them."""
    width = len(tagger.tags)
    codes, form_ids = distinct(tokens.ids.astype(np.int64) * width + tag_tokens(tagger, tokens))
    forms = [
        lemmatiser.form(tokens.words[code // width], tagger.tags[code % width])
        for code in codes.tolist()
    ]
    return forms, form_ids
