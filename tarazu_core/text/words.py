"""The analysis that works for any language: words and sentences, with no tags or senses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count

import numpy as np
import regex

from tarazu_core.arrays.flat import distinct, starts_of
from tarazu_core.languages import Language
from tarazu_core.text.addresses import ADDRESS
from tarazu_core.text.analysis import Analysis, Ints, Term, expand

SENTENCE_ENDS = frozenset(".!?۔؟।…。")
CLAUSE_ENDS = SENTENCE_ENDS | frozenset(",;:،؛、")
ZWNJ = "\u200c"  # it keeps two letters apart, inside a word or in place of a space
# Python's \w would cut a word at each diacritic.
WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*(?:['’]\p{L}[\p{L}\p{M}]*)*"
# Each picture of a joined emoji is a token, so that the whole and its parts can both be entries.
_EMOJI = r"\p{Extended_Pictographic}[\p{Emoji_Modifier}\p{M}\u200c\u200d\U000e0020-\U000e007f]*"
TOKEN = rf"{ADDRESS}|{WORD}|{_EMOJI}|\X"
_TOKENS = regex.compile(TOKEN).findall
# The same for ASCII, where `re` is several times faster.
_ASCII_TOKENS = re.compile(rf"{ADDRESS}|[A-Za-z0-9]+(?:'[A-Za-z]+)*|.").findall
_COMMON_MARKS = '.,!?:)"۔،؟'
_HAS_ZERO_WIDTH = re.compile("[\u200b\u200c]").search
_HAS_ASCII_LETTER = re.compile("[A-Za-z]").search
_WORDS = regex.compile(WORD).findall
_EMOJI_RUN = regex.compile(rf"(?:{_EMOJI}|\p{{Regional_Indicator}})+")
_ZERO_WIDTH_SPACE = regex.compile(r"(?<=[\p{L}\p{M}])[\u200b\u200c]+(?=\p{L})")
SCRIPT_CHANGE = regex.compile(r"(?<=[A-Za-z])(?=\p{Arabic})|(?<=\p{Arabic})(?=[A-Za-z])")


def is_word(token: str) -> bool:
    return token.isalnum() or (len(token) > 1 and any(map(str.isalnum, token)))


def is_right_to_left(texts: Sequence[str]) -> bool:
    """Whether most letters are, which tells Urdu from Roman Urdu."""
    sample = "".join(text[:200] for text in texts[:: len(texts) // 200 + 1])
    letters = [letter for letter in sample if letter.isalpha()]
    return 2 * sum(unicodedata.bidirectional(letter) in ("R", "AL") for letter in letters) > len(
        letters
    )


def split_words(text: str, language: Language) -> list[str]:
    """The words and punctuation marks of a text, in their canonical spelling."""
    return [token.lstrip() for chunk in text.split() for token in chunk_tokens(chunk, language)]


def chunk_tokens(chunk: str, language: Language) -> list[str]:
    """The words and marks of a stretch between spaces. One that follows a space begins with it."""
    if language.is_plain(bare := chunk.rstrip(_COMMON_MARKS)):
        return [f" {bare}", *chunk[len(bare) :]]
    if chunk.isascii() and chunk.isprintable():
        tokens = _ASCII_TOKENS(chunk)
        tokens[0] = f" {tokens[0]}"
        return tokens
    parts = _ZERO_WIDTH_SPACE.split(chunk) if _HAS_ZERO_WIDTH(chunk) else [chunk]
    chunk = ZWNJ.join(map(language.canonical, parts))
    if _HAS_ASCII_LETTER(chunk):
        chunk = SCRIPT_CHANGE.sub(" ", chunk)
    tokens = []
    for part in chunk.split():
        first, *rest = [part] if part.isalpha() else _TOKENS(part)
        tokens += [f" {first}", *rest]
    return tokens


def term_of(token: str) -> Term:
    """From an item of `chunk_tokens`."""
    word = token.lstrip()
    return Term(word, word if is_word(word) else "", "", "", "", word == token)


def split_chunk(chunk: str, language: Language) -> list[Term]:
    return list(map(term_of, chunk_tokens(chunk, language)))


def wording(text: str, language: Language) -> str:
    """What copies of a text share: its words, without case or diacritics."""
    key = language.key(text)
    return " ".join(_WORDS(key)) or key


def tokenise(texts: Sequence[str], language: Language) -> Analysis:
    # Most of a corpus repeats, so each distinct stretch between spaces is examined only once.
    chunk_ids: dict[str, int] = defaultdict(count().__next__)
    sizes: list[int] = []

    def chunks_of(text: str) -> list[str]:
        sizes.append(len(chunks := text.split()))
        return chunks

    in_order = chain.from_iterable(map(chunks_of, texts))
    chunks = np.fromiter(map(chunk_ids.__getitem__, in_order), np.int32)
    terms, tokens, starts = _replaced(chunks, (split_chunk(each, language) for each in chunk_ids))

    first_tokens = starts[starts_of(sizes)]
    ends_sentence = np.array([term.word in SENTENCE_ENDS for term in terms], bool)[tokens]
    after_last_mark = np.flatnonzero(ends_sentence[:-1] & ~ends_sentence[1:]) + 1
    sentence_starts = np.union1d(first_tokens, after_last_mark)
    return Analysis(terms, tokens, sentence_starts, np.searchsorted(sentence_starts, first_tokens))


def respell(analysis: Analysis, respelt: Callable[[Term], list[Term]]) -> Analysis:
    """The same texts with words replaced, as in transliteration. One word may become several."""
    pieces = list(map(respelt, analysis.terms))
    if set(map(len, pieces)) == {1}:  # the usual case, in which every token stays where it is
        return replace(analysis, terms=[term for [term] in pieces])
    terms, tokens, starts = _replaced(analysis.tokens, pieces)
    return Analysis(terms, tokens, starts[analysis.sentence_starts], analysis.text_starts)


def with_emoji_apart(text: str) -> str:
    """For a tokeniser that would take an emoji for a part of its word."""
    return text if text.isascii() else _EMOJI_RUN.sub(r" \g<0> ", text)


def with_joins(analysis: Analysis, texts: Sequence[str]) -> Analysis:
    """Mark the tokens of NLTK's tokeniser that follow no space in the texts."""
    # NLTK keeps every letter, but writes a quotation mark as two.
    lengths = np.array([len(_one_quote(term.word)) for term in analysis.terms], np.int64)
    offsets = starts_of(lengths[analysis.tokens])
    spaced: list[int] = []
    for text, first in zip(texts, offsets[analysis.first_tokens].tolist(), strict=False):
        spaced += accumulate(map(len, _one_quote(text).split()[:-1]), initial=first)
    joined = ~np.isin(offsets[:-1], spaced, kind="table")
    codes, tokens = distinct(analysis.tokens * 2 + joined)
    terms = [
        analysis.terms[code // 2]._replace(joined=True) if code % 2 else analysis.terms[code // 2]
        for code in codes.tolist()
    ]
    return replace(analysis, terms=terms, tokens=tokens)


def _one_quote(text: str) -> str:
    return text.replace("``", '"').replace("''", '"')


def _replaced(ids: Ints, replacements: Iterable[list[Term]]) -> tuple[list[Term], Ints, Ints]:
    term_ids: dict[Term, int] = defaultdict(count().__next__)
    pieces = [[term_ids[term] for term in terms] for terms in replacements]
    return list(term_ids), *expand(ids, pieces)
