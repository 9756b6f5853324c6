"""Choosing among the Urdu spellings that a word's letters allow, in favour of real words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from tarazu_core.arrays.flat import ranges, starts_of
from tarazu_core.languages import get_language

_LEAST_CHANCE = 0.0005
_NOWHERE, _ROOT = 0, 1  # nodes of the tree of real words
_BEAM = 12
# The letter model already favours likely spellings, so frequency gets less than a full say.
_FREQUENCY_POWER = 0.5
_UNKNOWN_WORD_FREQUENCY = 1e-10


class Vocabulary:
    """Real Urdu words: those of `wordfreq`, and those counted when the weights were fitted."""

    def __init__(self, counts: Mapping[str, int], groups: Sequence[str]) -> None:
        urdu = get_language("ur")
        total = sum(counts.values())
        shares: dict[str, float] = defaultdict(float)
        for word, count in counts.items():
            shares[word] += count / total / 2
        for word, share in urdu.word_frequencies().items():
            shares[urdu.key(word)] += share / 2
        self._groups = groups
        # Column 0 of the tree stands for no letter, so that every group is two steps long.
        letters = {letter: at for at, letter in enumerate(sorted(set("".join(groups))), 1)}
        steps = [[*map(letters.__getitem__, group), 0, 0][:2] for group in groups]
        self._steps = np.array(steps).T
        words = list(filter(set(letters).issuperset, shares))
        beginnings = {word[:end] for word in words for end in range(1, len(word) + 1)}
        self._spellings = ["", "", *sorted(beginnings)]  # of each node
        node = {spelling: at for at, spelling in enumerate(self._spellings)}
        self._tree = np.zeros((len(self._spellings), len(letters) + 1), np.int32)
        self._tree[:, 0] = own = np.arange(len(self._tree))
        parents = [node[spelling[:-1]] for spelling in self._spellings[2:]]
        self._tree[parents, [letters[spelling[-1]] for spelling in self._spellings[2:]]] = own[2:]
        self._priors = np.zeros(len(self._tree))
        self._priors[[node[word] for word in words]] = [shares[word] for word in words]
        self._priors **= _FREQUENCY_POWER

    def best_spellings(self, chances: np.ndarray, lengths: list[int]) -> list[str]:
        """For each word the likeliest real one, or its plain reading where none comes close.

        `chances` has a row for each letter of the words, and a column for each group.
        """
        starts = starts_of(lengths)
        likeliest = [self._groups[group] for group in chances.argmax(axis=1).tolist()]
        spellings = ["".join(likeliest[start:end]) for start, end in pairwise(starts.tolist())]
        to_beat = np.multiply.reduceat(chances.max(axis=1).astype(float), starts[:-1])
        to_beat *= _UNKNOWN_WORD_FREQUENCY**_FREQUENCY_POWER * np.array(list(map(bool, spellings)))

        word, node, chance = self._search(chances, starts)
        chance *= self._priors[node]
        best = _best_of_each(word, chance, 1)
        best = best[chance[best] > to_beat[word[best]]]
        for at, found in zip(word[best].tolist(), node[best].tolist(), strict=True):
            spellings[at] = self._spellings[found]
        return spellings

    def _search(self, chances: np.ndarray, starts: np.ndarray) -> list[np.ndarray]:
        """A beam search, for all the words at once, along the beginnings of real words.

        Gives the word, the node and the chance of each spelling that uses up its word's letters.
        """
        letters, groups = np.nonzero(chances >= _LEAST_CHANCE)
        likely, firsts = chances[letters, groups], letters.searchsorted(np.arange(len(chances) + 1))
        first_step, second_step = self._steps[:, groups]
        word = np.arange(len(starts) - 1)
        node, chance, finished, place = np.full(len(word), _ROOT), np.ones(len(word)), [], 0
        while len(word):
            letter = starts[word] + place
            sizes = firsts[letter + 1] - firsts[letter]
            reading, parent = ranges(firsts[letter], sizes), np.arange(len(word)).repeat(sizes)
            node = self._tree[self._tree[node[parent], first_step[reading]], second_step[reading]]
            real = (node != _NOWHERE).nonzero()[0]
            reading, parent = reading[real], parent[real]
            # Two readings may give one spelling, whose chance is then their sum.
            codes, same = np.unique(
                word[parent] * len(self._tree) + node[real], return_inverse=True
            )
            chance = np.bincount(same, chance[parent] * likely[reading]).astype(float)
            word, node = np.divmod(codes, len(self._tree))
            place += 1
            ended = starts[word] + place == starts[word + 1]
            finished.append((word[ended], node[ended], chance[ended]))
            kept = _best_of_each(word, chance, _BEAM)
            kept = kept[~ended[kept]]
            word, node, chance = word[kept], node[kept], chance[kept]
        return list(map(np.concatenate, zip(*finished, strict=True)))


def _best_of_each(word: np.ndarray, chance: np.ndarray, most: int) -> np.ndarray:
    """The places of each word's likeliest spellings, word by word."""
    order = (word + np.log(chance + 1e-300) / -1000).argsort(kind="stable")  # one sort, not two
    in_order = word[order]
    return order[np.arange(len(order)) - in_order.searchsorted(in_order) < most]
