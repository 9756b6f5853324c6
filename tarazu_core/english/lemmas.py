"""From a tagged word to its lemma in WordNet, and which words are left out."""

from collections.abc import Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tarazu_core.arrays.flat import distinct
from tarazu_core.english.nltk_import import import_nltk
from tarazu_core.english.tagger import Tagger, tag_tokens
from tarazu_core.english.tokens import Tokens
from tarazu_core.english.wordnet import WordNet
from tarazu_core.languages import get_language

_LETTERS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}  # by the start of a Penn Treebank tag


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

    def __post_init__(self) -> None:
        self.endings = import_nltk().corpus.reader.WordNetCorpusReader.MORPHOLOGICAL_SUBSTITUTIONS
        self.key = get_language("en").key

    def form(self, word: str, tag: str) -> Form:
        key, letter = self.key(word), _LETTERS.get(tag[:2], "")
        counts = self._counts(key)
        return Form(
            word, tag, letter, self.lemma(key, letter) if letter and counts else key, counts
        )

    def lemma(self, key: str, letter: str) -> str:
        """The shortest base form that WordNet has, as NLTK's lemmatiser chooses."""
        bases = self.wordnet.exceptions[letter].get(key)
        if bases is None:
            if key.endswith("ss"):  # WordNet's own rule; NLTK turns "boss" into the genus Bos
                return key
            bases = [
                key[: -len(old)] + new for old, new in self.endings[letter] if key.endswith(old)
            ]
        if not bases:
            return key
        known = self.wordnet.lemmas[letter]
        return min((form for form in (key, *bases) if form in known), key=len, default=key)

    def _counts(self, key: str) -> bool:
        # The stop list has the halves of contractions without their apostrophe: s, ll, t.
        is_stop_word = key == "n't" or key.removeprefix("'") in self.stop_words
        return not is_stop_word and any(map(str.isalpha, key))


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
