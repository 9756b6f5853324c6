"""Working out which Urdu letters each Roman letter stands for, given whole words."""

import math
from collections import Counter
from collections.abc import Sequence

Pair = tuple[str, str]  # Roman, Urdu
_ROUNDS = 4
_SAMPLE = 12_000
# Costs are hundredths of a nat. Whole numbers make ties exact, so "aa" always splits one way.
_UNSEEN_COST = 1100
_MOST_COST_PER_LETTER = 330


class Aligner:
    """Each Roman letter takes none, one or two Urdu letters, at costs learned by hard EM."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        sample = pairs[:: max(1, len(pairs) // _SAMPLE)]
        # Words of equal length in both scripts mostly match letter for letter.
        counts = Counter(
            link
            for roman, urdu in sample
            if len(roman) == len(urdu)
            for link in zip(roman, urdu, strict=True)
        )
        counts.update((letter, "") for roman, _ in sample[::8] for letter in roman)
        for _ in range(_ROUNDS):
            self._costs = _costs_of(counts)
            counts = Counter(
                link
                for roman, urdu in sample
                for link in zip(roman, self.align(roman, urdu), strict=False)
            )
        self._costs = _costs_of(counts)

    def align(self, roman: str, urdu: str) -> list[str]:
        """The Urdu group of each Roman letter; empty if these are hardly the same word."""
        best: dict[int, tuple[int, list[str]]] = {0: (0, [])}  # by Urdu letters used
        for letter in roman:
            longer: dict[int, tuple[int, list[str]]] = {}
            for start, (so_far, groups) in sorted(best.items(), reverse=True):
                for end in range(start, min(start + 2, len(urdu)) + 1):
                    group = urdu[start:end]
                    cost = so_far + self._costs.get((letter, group), _UNSEEN_COST)
                    if end not in longer or cost < longer[end][0]:
                        longer[end] = (cost, [*groups, group])
            best = longer
        cost, groups = best.get(len(urdu), (0, []))
        return groups if cost <= _MOST_COST_PER_LETTER * (len(roman) + 1) else []


def _costs_of(counts: Counter[Pair]) -> dict[Pair, int]:
    totals: Counter[str] = Counter()
    for (letter, _), count in counts.items():
        totals[letter] += count
    return {
        link: round(-100 * math.log(count / totals[link[0]]))
        for link, count in counts.items()
        if count > 1
    }
