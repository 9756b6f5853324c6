"""Algorithm 2 for all the words of a corpus at once.

A sense's score is a sum over the words around it, and each part of that sum depends only on
the two words. So every distinct pair of a word and a neighbour is scored once.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from tarazu_core.arrays.cores import on_all_cores
from tarazu_core.arrays.flat import owners, ranges, starts_of
from tarazu_core.english.glosses import Glosses
from tarazu_core.progress import Progress, part_of, unwatched

REACH = 4  # words on each side
_WORDS_AT_ONCE = 600_000  # bounds the memory
_CONTEXTS_AT_ONCE = 16  # few enough for their n-grams to stay in the processor's cache
_CONTEXTS_PER_TASK = 512

SenseLists = Sequence[Sequence[int]]


def choose_senses(
    glosses: Glosses,
    *,
    target_senses: SenseLists,
    context_senses: SenseLists,
    targets: np.ndarray,
    contexts: np.ndarray,
    sentences: np.ndarray,
    progress: Progress = unwatched,
) -> np.ndarray:
    """For each running word, the place of its best sense among its own. A tie goes to the first.

    Word `i` is in sentence `sentences[i]`. It chooses from `target_senses[targets[i]]`, and
    offers `context_senses[contexts[i]]` to its neighbours.
    """
    overlaps = _Overlaps(glosses, target_senses, context_senses)
    chosen = np.zeros(len(targets), np.int32)
    ambiguous = np.flatnonzero(overlaps.sense_counts[targets] > 1)
    offered = np.where(np.diff(overlaps.contexts.indptr)[contexts] > 0, contexts, -1)
    for start in range(0, len(ambiguous), _WORDS_AT_ONCE):
        at = ambiguous[start : start + _WORDS_AT_ONCE]
        stretch = part_of(progress, start / len(ambiguous), (start + len(at)) / len(ambiguous))
        chosen[at] = overlaps.best(targets[at], _neighbours(at, offered, sentences), stretch)
    return chosen


def _neighbours(at: np.ndarray, contexts: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """A row for each place around the words, with the context that stands there or −1."""
    contexts = np.pad(contexts, REACH, constant_values=-1)
    padded = np.pad(sentences, REACH, constant_values=-1)
    own = sentences[at]
    shifts = [shift for shift in range(2 * REACH + 1) if shift != REACH]
    return np.array([np.where(padded[s:][at] == own, contexts[s:][at], -1) for s in shifts])


class _Overlaps:
    def __init__(self, glosses: Glosses, targets: SenseLists, contexts: SenseLists) -> None:
        synsets, self.sense_starts = _flat(targets)
        self.sense_counts = np.diff(self.sense_starts)
        self.senses = glosses.own[synsets]

        synsets, starts = _flat(contexts)
        ones = np.ones(len(synsets), np.int32)
        shape = (len(contexts), glosses.extended.shape[0])
        self.contexts = csr_array((ones, synsets, starts), shape=shape) @ glosses.extended
        self.contexts.data *= glosses.weights[self.contexts.indices]

    def best(self, targets: np.ndarray, neighbours: np.ndarray, progress: Progress) -> np.ndarray:
        present = neighbours >= 0
        width = len(self.sense_counts)
        codes = neighbours[present] * np.int64(width)
        codes += np.broadcast_to(targets, present.shape)[present]
        pairs, pair_of = np.unique(codes, return_inverse=True)
        pair_contexts, pair_targets = np.divmod(pairs, width)

        # Where a neighbour is missing, its scores are read from the zeros at the end.
        zeros = np.zeros(self.sense_counts.max(), np.int32)
        scores = np.concatenate([*self._score_pairs(pair_contexts, pair_targets, progress), zeros])
        starts = starts_of(self.sense_counts[pair_targets]).astype(np.int32)
        first_score = np.full(neighbours.shape, starts[-1])
        first_score[present] = starts[pair_of]

        best = np.zeros(len(targets), np.int32)
        counts = self.sense_counts[targets]

        def choose_among(count: int) -> None:
            words = np.flatnonzero(counts == count)
            by_sense = sliding_window_view(scores, count)
            totals = np.zeros((len(words), count), np.int64)
            for row in first_score:
                totals += by_sense[row[words]]
            best[words] = totals.argmax(axis=1)

        list(on_all_cores(choose_among, np.flatnonzero(np.bincount(counts)).tolist()))
        return best

    def _score_pairs(
        self, contexts: np.ndarray, targets: np.ndarray, progress: Progress
    ) -> list[np.ndarray]:
        """The overlap of each sense of each pair's target with its context, which are in order."""
        total = self.contexts.shape[0]
        bounds = np.searchsorted(contexts, np.arange(total + 1))

        def score_task(start: int) -> list[np.ndarray]:
            table = np.zeros(_CONTEXTS_AT_ONCE * self.senses.shape[1], np.int32)
            scores = []
            for first in range(start, min(start + _CONTEXTS_PER_TASK, total), _CONTEXTS_AT_ONCE):
                block = slice(first, min(first + _CONTEXTS_AT_ONCE, total) + 1)
                scores.append(self._score_block(block, bounds[block], targets, table))
            return scores

        tasks = range(0, total, _CONTEXTS_PER_TASK)
        scores: list[np.ndarray] = []
        for done, part in enumerate(on_all_cores(score_task, tasks), start=1):
            scores += part
            progress(done / len(tasks), "Choosing senses")
        return scores

    def _score_block(
        self, block: slice, bounds: np.ndarray, targets: np.ndarray, table: np.ndarray
    ) -> np.ndarray:
        """Write a few contexts side by side into `table`, and let each sense read its own."""
        width = self.senses.shape[1]
        targets = targets[bounds[0] : bounds[-1]]
        counts = self.sense_counts[targets]
        senses = self.senses[ranges(self.sense_starts[targets], counts)]
        columns = senses.indices
        context_starts = senses.indptr[starts_of(counts)[bounds - bounds[0]]].tolist()
        for slot in range(1, len(bounds) - 1):
            columns[context_starts[slot] : context_starts[slot + 1]] += slot * width

        starts = self.contexts.indptr[block]
        stored = slice(starts[0], starts[-1])
        cells = self.contexts.indices[stored] + width * owners(starts)
        table[cells] = self.contexts.data[stored]
        shape = (senses.shape[0], len(table))
        scores = csr_array((senses.data, columns, senses.indptr), shape=shape) @ table
        table[cells] = 0
        return scores


def _flat(lists: SenseLists) -> tuple[np.ndarray, np.ndarray]:
    starts = starts_of([len(each) for each in lists]).astype(np.int32)
    return np.fromiter(chain.from_iterable(lists), np.int32), starts
