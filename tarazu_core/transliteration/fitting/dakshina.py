"""The Urdu part of the Dakshina dataset, and the tenth of its sentences kept for measuring."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

import regex

from tarazu_core.transliteration.fitting.alignment import Pair
from tarazu_core.transliteration.text import URDU

_is_roman = re.compile("[a-z]+").fullmatch
_is_urdu = regex.compile(r"[\p{Arabic}&&\p{L}]+", regex.V1).fullmatch
_PUNCTUATION = regex.compile(r"[\p{P}\p{S}]")


def read_lexicon(folder: Path) -> Counter[Pair]:
    """How many people gave each Roman spelling of an Urdu word."""
    pairs: Counter[Pair] = Counter()
    for part in ("train", "dev"):
        for line in _lines(folder / f"dakshina-lexicon-{part}.tsv"):
            urdu, roman, count = line.split("\t")
            if _is_roman(roman) and _is_urdu(key := URDU.key(urdu)):
                pairs[roman, key] += int(count)
    return pairs


def read_sentences(folder: Path) -> tuple[list[Pair], list[Pair]]:
    """The sentences to fit on, and those held out. A repeated sentence stays on one side."""
    fitted: list[Pair] = []
    held_out: list[Pair] = []
    scripts = (_lines(folder / f"dakshina-dev-{script}.txt") for script in ("roman", "urdu"))
    for roman, urdu in zip(*scripts, strict=True):
        (fitted if zlib.crc32(urdu.encode()) % 10 else held_out).append((roman, urdu))
    return fitted, held_out


def count_urdu_words(sentences: Sequence[Pair]) -> Counter[str]:
    return Counter(word for _, urdu in sentences for word in _keys(urdu) if _is_urdu(word))


def count_word_pairs(sentences: Sequence[Pair]) -> Counter[Pair]:
    """The words that face each other, even where one script splits a word and the other not."""
    split = [(_keys(roman), _keys(urdu)) for roman, urdu in sentences]
    by_position = Counter(
        pair
        for roman, urdu in split
        if len(roman) == len(urdu)
        for pair in zip(roman, urdu, strict=True)
    )
    usual = dict(pair for pair, _ in reversed(by_position.most_common()))
    return Counter(
        pair
        for roman, urdu in split
        for pair in _facing_words(roman, urdu, usual)
        if _is_roman(pair[0]) and _is_urdu(pair[1])
    )


def count_right(
    transliterate: Callable[[list[str]], list[str]], sentences: Sequence[Pair]
) -> tuple[int, int]:
    """Running words that come out right, and all running words, in pairs of equal length."""
    equal = [(roman, urdu) for roman, urdu in sentences if len(roman.split()) == len(urdu.split())]
    results = transliterate([roman for roman, _ in equal])
    verdicts = [
        _key(given) == _key(wanted)
        for result, (_, urdu) in zip(results, equal, strict=True)
        for given, wanted in zip(result.split(), urdu.split(), strict=True)
        if _key(wanted)
    ]
    return sum(verdicts), len(verdicts)


def _facing_words(roman: list[str], urdu: list[str], usual: dict[str, str]) -> Iterator[Pair]:
    matcher = SequenceMatcher(a=[usual.get(word, word) for word in roman], b=urdu, autojunk=False)
    for _, start, end, urdu_start, urdu_end in matcher.get_opcodes():
        if end - start == urdu_end - urdu_start:
            yield from zip(roman[start:end], urdu[urdu_start:urdu_end], strict=True)


def _key(token: str) -> str:
    return URDU.key(_PUNCTUATION.sub("", token))


def _keys(sentence: str) -> list[str]:
    return [key for token in sentence.split() if (key := _key(token))]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")
