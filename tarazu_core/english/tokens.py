"""NLTK's sentences and words, with each distinct piece of text worked out only once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

import nltk
import numpy as np

from tarazu_core.arrays.flat import ranges, starts_of

# NLTK looks through these for the full stop that ends a sentence.
_CLOSERS = "])}>\"'»”’"
# Stands for the rest of the sentence beside a piece. It is in no text: see `tidy`.
_REST = "\0"
_PIECES_AT_ONCE = 2000


@dataclass
class Tokens:
    words: list[str]  # each distinct token
    ids: np.ndarray  # every token, as its place in `words`
    sentence_starts: np.ndarray  # places in `ids`, and then its length


def tidy(text: str) -> str:
    """NLTK knows "don't" only with the typewriter's apostrophe."""
    return text.replace("’", "'").replace(_REST, " ")


def load_splitter() -> Any:
    splitter = nltk.tokenize.PunktTokenizer()
    # The verdict depends only on the two words around the full stop, and these recur.
    splitter.text_contains_sentbreak = lru_cache(50_000)(splitter.text_contains_sentbreak)
    return splitter


def tokenise(sentences: Iterable[str]) -> Tokens:
    """What `nltk.word_tokenize` makes of each tidy sentence, if its spaces are single."""
    inner: dict[str, int] = defaultdict(count().__next__)
    at_edge: dict[str, int] = defaultdict(count(-1, -1).__next__)
    pieces: list[int] = []
    piece_starts = [0]
    for sentence in sentences:
        if chunks := sentence.split():
            opening, middle, ending = _cut(chunks)
            if opening:
                pieces.append(at_edge[opening])
            pieces += map(inner.__getitem__, middle)
            pieces.append(at_edge[ending])
        piece_starts.append(len(pieces))

    # Pieces at an edge have negative numbers, so they are found from the end of this list.
    split = [*_split_inner(list(inner)), *map(_split_edge, reversed(at_edge))]
    number: dict[str, int] = defaultdict(count().__next__)
    flat = np.array([number[word] for words in split for word in words], np.int32)
    sizes = np.array([len(words) for words in split], np.int32)
    used = np.array(pieces, np.int32)
    ids = flat[ranges(starts_of(sizes)[:-1][used], sizes[used])]
    return Tokens(list(number), ids, starts_of(sizes[used])[piece_starts])


def _cut(chunks: list[str]) -> tuple[str, list[str], str]:
    """Only an opening quotation mark and the ending are split by where they stand."""
    end = len(chunks) - 1
    while end and not chunks[end].strip(_CLOSERS):
        end -= 1
    if not end:
        return "", [], " ".join(chunks)
    ending = " ".join([_REST, *chunks[end:]])
    if chunks[0][0] in "\"'":
        return f"{chunks[0]} {_REST}", chunks[1:end], ending
    return "", chunks[:end], ending


def _split(text: str) -> list[str]:
    return nltk.word_tokenize(text, preserve_line=True)


def _split_edge(piece: str) -> list[str]:
    return [word for word in _split(piece) if word != _REST]


def _split_inner(pieces: list[str]) -> Iterator[list[str]]:
    for start in range(0, len(pieces), _PIECES_AT_ONCE):
        joined = f" {_REST} ".join(["", *pieces[start : start + _PIECES_AT_ONCE], ""])
        yield from map(str.split, " ".join(_split(joined)).split(_REST)[1:-1])
