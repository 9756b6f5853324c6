"""From texts to their packed units, by way of chunks: the stretches between spaces.

Most of a corpus repeats, so each chunk is worked out once and then remembered.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from operator import contains, itemgetter
from typing import Any

from tarazu_core.languages import get_language
from tarazu_core.scoring.matching import TOKENS_AT_ONCE, Matcher
from tarazu_core.scoring.preparation import Preparation, machine_spellings_of
from tarazu_core.scoring.units import TEXT_END, UNKNOWN_WORD
from tarazu_core.text.words import chunk_tokens, term_of

Packed = list[bytes | bytearray]  # the units of each chunk, with `TEXT_END` after each text

_CHARACTERS_A_BATCH = 1_000_000  # the transliterator is slow to start on each batch's new words
_TEXTS_AT_ONCE = 50
_MOST_BYTES = 120_000_000
_BYTES_AN_ITEM = 150  # besides its letters and its units
_END = "\0"  # it stands between texts, and a canonical spelling never has it
_LIKE_END = "\x01"  # another control character, which the tokeniser treats alike


class ChunkCache:
    """Match the units that it gives before asking for more: it may then start afresh."""

    def __init__(self, matcher: Matcher, preparation: Preparation) -> None:
        self._matcher, self._preparation = matcher, preparation
        self._language = get_language(preparation.text_language)
        self._worth_reading = matcher.maker.respeller.worth_reading
        self._forget()

    def parts_of(self, texts: Iterable[str]) -> Iterator[Packed]:
        """The units of any number of texts, in parts of whole texts."""
        for units in map(self.units_of, _in_batches(texts)):
            start = 0
            while start < len(units):
                end = units.index(TEXT_END, min(start + TOKENS_AT_ONCE, len(units) - 1)) + 1
                yield units[start:end]
                start = end

    def units_of(self, texts: list[str]) -> Packed:
        self.forget_if_full()
        packed, before = self._chunks, len(self._chunks)
        units: Packed = []
        try:
            # A new chunk starts as an unknown word, which `_work_out` may overwrite in place.
            for start in range(0, len(texts), _TEXTS_AT_ONCE):
                chunks = _chunks_of(texts[start : start + _TEXTS_AT_ONCE])
                units += itemgetter(*chunks)(packed) if len(chunks) > 1 else [TEXT_END]
            if new := len(packed) - before:
                self._work_out(list(islice(reversed(packed), new)))
        except BaseException:  # an interrupted call must leave no chunk half done
            self._forget()
            raise
        return units

    def forget_if_full(self) -> None:
        if self._bytes + _BYTES_AN_ITEM * self._matcher.remembered > _MOST_BYTES:
            self._forget()

    def _work_out(self, chunks: list[str]) -> None:
        """All at once, since new words cost less when there are many."""
        packed, known = self._chunks, self._tokens
        worth = self._worth_reading(chunks)
        places = {chunk: packed[chunk] for chunk in worth}
        packed.update(dict.fromkeys(chunks, UNKNOWN_WORD))
        self._bytes += _BYTES_AN_ITEM * len(chunks) + 2 * sum(map(len, chunks))
        if not places:
            return
        split = [chunk_tokens(chunk, self._language) for chunk in places]
        if tokens := set().union(*split).difference(known):
            self._pack(tokens, worth)
        for (chunk, place), own in zip(places.items(), split, strict=True):
            units = known[own[0]] if len(own) == 1 else b"".join([known[each] for each in own])
            place[:] = packed[chunk] = units
        self._bytes += _BYTES_AN_ITEM * len(tokens) + sum(map(len, places.values()))

    def _pack(self, tokens: set[str], worth: set[str]) -> None:
        """`worth` has words that are already known to be worth reading."""
        if others := set(map(str.lstrip, tokens)) - worth:
            worth = worth | self._worth_reading(list(others))
        self._tokens.update(dict.fromkeys(tokens, UNKNOWN_WORD))
        chosen = [token for token in tokens if token.lstrip() in worth]
        terms, pack = list(map(term_of, chosen)), self._matcher.maker.pack
        if terms and self._preparation.transliterates:
            in_urdu = self._preparation.in_urdu(machine_spellings_of(terms))
            units = [b"".join(map(pack, in_urdu(term))) for term in terms]
        else:
            units = list(map(pack, terms))
        self._tokens.update(zip(chosen, units, strict=True))

    def _forget(self) -> None:
        self._chunks: dict[str, Any] = defaultdict(bytearray(UNKNOWN_WORD).copy)
        self._chunks[_END] = TEXT_END
        self._tokens: dict[str, bytes] = {}
        self._bytes = 0
        self._matcher.forget()


def _chunks_of(texts: list[str]) -> list[str]:
    if any(map(contains, texts, repeat(_END))):
        texts = [text.replace(_END, _LIKE_END) for text in texts]
    return f" {_END} ".join([*texts, ""]).split()


def _in_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size > _CHARACTERS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
