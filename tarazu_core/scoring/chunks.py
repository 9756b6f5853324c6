"""From texts to their packed units, by way of chunks: the stretches between spaces.

Most of a corpus repeats, so each chunk is worked out once and then remembered.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice
from operator import itemgetter
from typing import Any

from tarazu_core.languages import get_language
from tarazu_core.scoring.matching import Matcher
from tarazu_core.scoring.preparation import Preparation, machine_spellings_of
from tarazu_core.scoring.units import TEXT_END, UNKNOWN_WORD
from tarazu_core.text.words import chunk_tokens, term_of

Packed = list[bytes | bytearray]  # the units of each chunk, with `TEXT_END` after each text

_CHARACTERS_A_BATCH = 120_000  # so few that their units stay in the processor's cache
_BATCHES_AT_ONCE = 16  # new words cost less when many are worked out together
_TEXTS_AT_ONCE = 100
_ANY_TEXT = "surrogatepass"  # half of an emoji, as JSON can hold it, is no error
_MOST_BYTES = 120_000_000
_BYTES_A_CHUNK = 120  # besides its letters and its units
_END = "\0"  # it stands between texts, and a canonical spelling never has it


class ChunkCache:
    """Match the units that it gives before asking for more: it may then start afresh."""

    def __init__(self, matcher: Matcher, preparation: Preparation) -> None:
        self._matcher, self._preparation = matcher, preparation
        self._language = get_language(preparation.text_language)
        self._forget()

    def in_batches(self, texts: Iterable[str]) -> Iterator[Packed]:
        batches = _batches(texts)
        while some := list(islice(batches, _BATCHES_AT_ONCE)):
            yield from self._read(some)

    def of_one(self, text: str) -> Packed:
        return self._read([[text.replace(_END, "")]])[0]

    def _read(self, batches: list[list[str]]) -> list[Packed]:
        if self._bytes > _MOST_BYTES:
            self._forget()
        before = len(self._chunks)
        try:
            units = list(map(self._look_up, batches))
            if new := len(self._chunks) - before:
                self._work_out(new)
        except BaseException:  # an interrupted call must leave no chunk half done
            self._forget()
            raise
        return units

    def _look_up(self, texts: list[str]) -> Packed:
        """A new chunk starts as an unknown word, which `_work_out` may overwrite in place."""
        units: Packed = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            joined = f" {_END} ".join([*texts[start : start + _TEXTS_AT_ONCE], ""])
            chunks = joined.encode(errors=_ANY_TEXT).split()  # bytes are quicker than strings
            units += itemgetter(*chunks)(self._chunks) if len(chunks) > 1 else [TEXT_END]
        return units

    def _work_out(self, newest: int) -> None:
        packed, known, respeller = self._chunks, self._tokens, self._matcher.maker.respeller
        chunks = list(islice(reversed(packed), newest))
        joined = b" ".join(chunks)
        written = joined.decode(errors=_ANY_TEXT).split(" ")
        worth = respeller.worth_reading(written)
        new = zip(chunks, reversed(packed.values()), written, strict=False)
        chosen = list(compress(new, map(worth.__contains__, written)))
        packed.update(dict.fromkeys(chunks, UNKNOWN_WORD))
        self._bytes += _BYTES_A_CHUNK * newest + len(joined)
        if not chosen:
            return
        split = [chunk_tokens(text, self._language) for _, _, text in chosen]
        if tokens := set(chain.from_iterable(split)).difference(known):
            worth |= respeller.worth_reading(list(set(map(str.lstrip, tokens)) - worth))
            known.update(dict.fromkeys(tokens, UNKNOWN_WORD))
            self._pack([token for token in tokens if token.lstrip() in worth])
        size = _BYTES_A_CHUNK * len(tokens)
        for (chunk, place, _), own in zip(chosen, split, strict=True):
            units = known[own[0]] if len(own) == 1 else b"".join([known[each] for each in own])
            place[:] = packed[chunk] = units
            size += len(units)
        self._bytes += size

    def _pack(self, tokens: list[str]) -> None:
        terms, pack = list(map(term_of, tokens)), self._matcher.maker.pack
        if self._preparation.transliterates:
            in_urdu = self._preparation.in_urdu(machine_spellings_of(terms))
            units = [b"".join(map(pack, in_urdu(term))) for term in terms]
        else:
            units = list(map(pack, terms))
        self._tokens.update(zip(tokens, units, strict=True))

    def _forget(self) -> None:
        self._chunks: dict[bytes, Any] = defaultdict(bytearray(UNKNOWN_WORD).copy)
        self._chunks[_END.encode()] = TEXT_END
        self._tokens: dict[str, bytes] = {}
        self._bytes = 0


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text.replace(_END, "") if _END in text else text)
        size += len(text) + 1
        if size > _CHARACTERS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
