"""NLTK's part-of-speech tagger, applied to the same word position of many sentences at once."""

from dataclasses import dataclass
from typing import Any

import nltk
import numpy as np
from scipy.sparse import csr_array

from tarazu_core.arrays.cores import on_all_cores
from tarazu_core.arrays.flat import owners
from tarazu_core.english.tokens import Tokens

_START = ["-START-", "-START2-"]
_END = ["-END-", "-END2-"]
_TAG_AND_WORD = "i-1 tag+i word"
_SENTENCES_AT_ONCE = 20_000


@dataclass
class Tagger:
    tags: list[str]  # backwards through the alphabet, because NLTK gives a tie to the last
    fixed: dict[str, int]  # words that always get one tag
    features: dict[str, dict[str, int]]  # kind, then value, to its row of `weights`
    weights: np.ndarray  # feature × tag; row 0 is for unknown features and holds zeros
    after_tag: np.ndarray  # word × tag before it: the row of `weights` for the two together

    def rows(self, kind: str, values: list[str]) -> np.ndarray:
        known = self.features[kind]
        return np.array([known.get(value, 0) for value in values], np.int32)


# The features in the order in which NLTK adds them up. Keeping that order makes every sum equal
# to the last bit, and so every tag the same.
_KINDS = (
    *("bias", "i suffix", "i pref1", "i-1 tag", "i-2 tag", "i tag+i-2 tag", "i word"),
    *(_TAG_AND_WORD, "i-1 word", "i-1 suffix", "i-2 word", "i+1 word", "i+1 suffix", "i+2 word"),
)


def convert_tagger(trained: Any) -> Tagger:
    """Lay out the weights of an `nltk.tag.PerceptronTagger` as arrays."""
    tags = sorted(trained.classes, reverse=True)
    column = {tag: place for place, tag in enumerate(tags + _START)}
    weights = np.zeros((len(trained.model.weights) + 1, len(tags)))
    features: dict[str, dict[str, int]] = {kind: {} for kind in _KINDS}
    after_tag = [[0] * len(column)]
    longest_first = sorted(_KINDS, key=len, reverse=True)
    for row, (feature, by_tag) in enumerate(trained.model.weights.items(), start=1):
        weights[row, [column[tag] for tag in by_tag]] = list(by_tag.values())
        kind = next(kind for kind in longest_first if feature.startswith(kind))
        value = feature[len(kind) + 1 :]
        if kind == _TAG_AND_WORD:
            tag, _, word = value.partition(" ")
            if word not in features[kind]:
                features[kind][word] = len(after_tag)
                after_tag.append([0] * len(column))
            after_tag[features[kind][word]][column[tag]] = row
        else:
            features[kind][value] = row
    fixed = {word: column[tag] for word, tag in trained.tagdict.items()}
    return Tagger(tags, fixed, features, weights, np.array(after_tag, np.int32))


def tag_tokens(tagger: Tagger, tokens: Tokens) -> np.ndarray:
    """The tag of every token, as its place in `tagger.tags`."""
    tagging = _Tagging(tagger, tokens)
    sentences = len(tokens.sentence_starts) - 1
    parts = [slice(at, at + _SENTENCES_AT_ONCE) for at in range(0, sentences, _SENTENCES_AT_ONCE)]
    list(on_all_cores(tagging.tag_sentences, parts))
    return tagging.tags[tagging.places]


class _Tagging:
    """The tokens, with NLTK's two marks before and after each sentence, and their tags so far."""

    def __init__(self, tagger: Tagger, tokens: Tokens) -> None:
        self.tagger = tagger
        self.rows = _feature_rows(tagger, tokens.words)
        self.lengths = np.diff(tokens.sentence_starts)
        self.firsts = tokens.sentence_starts[:-1] + 4 * np.arange(len(self.lengths)) + 2
        self.places = np.arange(len(tokens.ids)) + 4 * owners(tokens.sentence_starts) + 2

        self.words = np.empty(len(tokens.ids) + 4 * len(self.lengths), np.int32)
        self.words[self.places] = tokens.ids
        ends = self.firsts + self.lengths
        for mark, places in enumerate([self.firsts - 2, self.firsts - 1, ends, ends + 1]):
            self.words[places] = len(tokens.words) + mark

        # As tags, NLTK puts the two opening marks the other way round than as words.
        marks = [len(tagger.tags) + 1, len(tagger.tags), 0, 0]
        fixed = [tagger.fixed.get(word, -1) for word in tokens.words]
        self.tags = np.array(fixed + marks, np.int16)[self.words]

    def tag_sentences(self, part: slice) -> None:
        places, left = self.firsts[part], self.lengths[part]
        while (going_on := left > 0).any():
            places, left = places[going_on], left[going_on]
            undecided = places[self.tags[places] < 0]
            if len(undecided):
                self.tags[undecided] = self._predict(undecided)
            places, left = places + 1, left - 1

    def _predict(self, at: np.ndarray) -> np.ndarray:
        rows = self.rows
        word, before, after = self.words[at], self.words[at - 1], self.words[at + 1]
        tag_1, tag_2 = self.tags[at - 1], self.tags[at - 2]
        features = np.column_stack(
            [
                rows["bias"].repeat(len(at)),
                rows["i suffix"][word],
                rows["i pref1"][word],
                rows["i-1 tag"][tag_1],
                rows["i-2 tag"][tag_2],
                rows["i tag+i-2 tag"][tag_1, tag_2],
                rows["i word"][word],
                self.tagger.after_tag[rows[_TAG_AND_WORD][word], tag_1],
                rows["i-1 word"][before],
                rows["i-1 suffix"][before],
                rows["i-2 word"][self.words[at - 2]],
                rows["i+1 word"][after],
                rows["i+1 suffix"][after],
                rows["i+2 word"][self.words[at + 2]],
            ]
        ).ravel()
        starts = np.arange(0, len(features) + 1, len(_KINDS), dtype=np.int32)
        shape = (len(at), len(self.tagger.weights))
        present = csr_array((np.ones(len(features)), features, starts), shape=shape)
        return (present @ self.tagger.weights).argmax(axis=1)


def _feature_rows(tagger: Tagger, words: list[str]) -> dict[str, np.ndarray]:
    """For each kind of feature, the row of weights for each word or tag."""
    normalise = nltk.tag.PerceptronTagger(load=False).normalize
    context = [*map(normalise, words), *_START, *_END]
    endings = [word[-3:] for word in context]
    tags = tagger.tags + _START
    values = {
        "bias": [""],
        "i suffix": [word[-3:] for word in words],
        "i pref1": [word[0] for word in words],
        "i-1 tag": tags,
        "i-2 tag": tags,
        "i tag+i-2 tag": [f"{last} {before_it}" for last in tags for before_it in tags],
        "i-1 suffix": endings,
        "i+1 suffix": endings,
    }
    rows = {kind: tagger.rows(kind, values.get(kind, context)) for kind in _KINDS}
    rows["i tag+i-2 tag"] = rows["i tag+i-2 tag"].reshape(len(tags), -1)
    return rows
