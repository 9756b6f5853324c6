"""The analysis that works for any language: words and sentences, with no tags or senses."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np
import regex

from tarazu_core.arrays.flat import starts_of
from tarazu_core.languages import Language
from tarazu_core.text.analysis import Analysis, Ints, Term, expand

SENTENCE_ENDS = frozenset(".!?۔؟।…")
CLAUSE_ENDS = SENTENCE_ENDS | frozenset(",;:،؛")
# Python's \w would cut a word at each diacritic.
_WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*(?:['’]\p{L}[\p{L}\p{M}]*)*"
_TOKENS = regex.compile(rf"{_WORD}|\X").findall
_WORDS = regex.compile(_WORD).findall


def is_word(token: str) -> bool:
    return token[:1].isalnum() or any(letter.isalnum() for letter in token)


def is_right_to_left(texts: Sequence[str]) -> bool:
    """Whether most letters are, which tells Urdu from Roman Urdu."""
    sample = "".join(text[:200] for text in texts[:: len(texts) // 200 + 1])
    letters = [letter for letter in sample if letter.isalpha()]
    return 2 * sum(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters) > len(
        letters
    )


def split_words(text: str, language: Language) -> list[str]:
    """The words and punctuation marks of a text, in their canonical spelling."""
    parts = language.canonical(text).split()
    return [token for part in parts for token in ([part] if part.isalpha() else _TOKENS(part))]


def wording(text: str, language: Language) -> str:
    """What copies of a text share. No method sees their case, diacritics or symbols."""
    key = language.key(text)
    return " ".join(_WORDS(key)) or key


def tokenise(texts: Sequence[str], language: Language) -> Analysis:
    # Most of a corpus repeats, so each distinct stretch between spaces is examined only once.
    chunks_by_text = [text.split() for text in texts]
    chunk_ids: dict[str, int] = defaultdict(count().__next__)
    chunks = np.fromiter(map(chunk_ids.__getitem__, chain.from_iterable(chunks_by_text)), np.int32)
    terms, tokens, chunk_starts = _split_each(chunks, chunk_ids, language)

    first_tokens = chunk_starts[starts_of([len(each) for each in chunks_by_text])]
    ends_sentence = np.array([term.word in SENTENCE_ENDS for term in terms], bool)[tokens]
    after_last_mark = np.flatnonzero(ends_sentence[:-1] & ~ends_sentence[1:]) + 1
    sentence_starts = np.union1d(first_tokens, after_last_mark)
    return Analysis(terms, tokens, sentence_starts, np.searchsorted(sentence_starts, first_tokens))


def respell(analysis: Analysis, spellings: Mapping[str, str], language: Language) -> Analysis:
    """The same texts with words replaced, as in transliteration. One word may become several."""
    words = (spellings.get(term.word, term.word) for term in analysis.terms)
    terms, tokens, starts = _split_each(analysis.tokens, words, language)
    return Analysis(terms, tokens, starts[analysis.sentence_starts], analysis.text_starts)


def without_function_words(analysis: Analysis, language: Language) -> Analysis:
    terms = [
        Term(term.word) if language.key_of_canonical(term.word) in language.function_words else term
        for term in analysis.terms
    ]
    return replace(analysis, terms=terms)


def _split_each(
    ids: Ints, chunks: Iterable[str], language: Language
) -> tuple[list[Term], Ints, Ints]:
    word_ids: dict[str, int] = defaultdict(count().__next__)
    pieces = [[word_ids[word] for word in split_words(chunk, language)] for chunk in chunks]
    terms = [Term(word, word if is_word(word) else "") for word in word_ids]
    return terms, *expand(ids, pieces)
