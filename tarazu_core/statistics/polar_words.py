"""Which words to tag first, and how many polar words are still untagged.

A word's strength is the size of its suggestion, from 0 to 2. A polar word scores other than 0.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tarazu_core.statistics.agreement import Z_95

AT_RANDOM = 10  # one word in so many, so that the estimate has seen words of every kind
FEWEST_TAGGED = 100
BANDS, STEPS = 3, 50  # equal bands of frequency, and steps in one point of strength
GROUP = 20  # the fewest tagged words that give a share


def polar_first(strengths: Sequence[float], frequencies: Sequence[int]) -> list[int]:
    """The words' places, by strength over the fourth root of 100 plus their rank by frequency."""
    descending = sorted(-frequency for frequency in frequencies)

    def priority(at: int) -> tuple[float, int]:
        rank = bisect_left(descending, -frequencies[at])
        return -strengths[at] / (100 + rank) ** 0.25, rank

    return sorted(range(len(strengths)), key=priority)


def with_random_words(ordered: Sequence[int], random: Random) -> list[int]:
    """The same order, except that every tenth word is drawn from all that are left."""
    taken: dict[int, None] = {}
    in_order, drawn = iter(ordered), iter(random.sample(ordered, len(ordered)))
    for place in range(1, len(ordered) + 1):
        words = in_order if place % AT_RANDOM else drawn
        taken[next(word for word in words if word not in taken)] = None
    return list(taken)


class Word(NamedTuple):
    frequency: int
    strength: float
    is_polar: bool | None  # None while it is untagged


class _Alike(NamedTuple):
    """The words of one band of frequency and one strength."""

    band: int
    strength: float
    tagged: int
    polar: int  # of the tagged
    untagged: int


class Remaining(NamedTuple):
    estimate: int
    low: int
    high: int
    untagged: int
    is_rough: bool  # many of the untagged words are unlike all that have been tagged


class _Group(NamedTuple):
    weakest: float
    tagged: int
    polar: int


def polar_remaining(sample: Sequence[Word], untagged: int) -> Remaining | None:
    """Each untagged word counts by the polar share of the tagged words that are most like it.

    A word that is weaker than the tagged ones, or in a band with few of them, borrows the nearest
    share, and may count for anything from nothing to half as much again. The sample may hold only
    some of the tagged words, and some of the `untagged`, each drawn at random.
    """
    seen = sum(word.is_polar is None for word in sample)
    if not seen or len(sample) - seen < FEWEST_TAGGED:
        return None
    words = _count_alike(sample)
    pooled = _groups(words)
    own = {band: _groups(w for w in words if w.band == band) for band in {w.band for w in words}}
    waiting: dict[tuple[int | None, _Group], int] = defaultdict(int)
    unlike, doubt, estimate = 0, 0.0, 0.0
    for each in words:
        groups = own[each.band] or pooled
        group = next((g for g in groups if g.weakest <= each.strength), groups[-1])
        expected = each.untagged * group.polar / group.tagged
        is_weaker, is_borrowed = each.strength < group.weakest, groups is pooled
        if is_weaker or is_borrowed:
            expected *= 0.75
            unlike += each.untagged
            doubt += expected
        estimate += expected
        waiting[None if is_borrowed else each.band, group] += each.untagged
    variance = estimate * (1 - estimate / seen) * max(0, 1 - seen / untagged)  # of the draw
    for (_band, group), count in waiting.items():
        share = (group.polar + 0.5) / (group.tagged + 1)  # so that no polar word is no certainty
        variance += share * (1 - share) * count * (1 + count / group.tagged)
    margin = doubt + Z_95 * math.sqrt(variance)
    figures = estimate, max(0, estimate - margin), min(seen, estimate + margin)
    middle, low, high = (round(figure * untagged / seen) for figure in figures)
    return Remaining(middle, low, high, untagged, unlike > seen / 4)


def _count_alike(words: Sequence[Word]) -> list[_Alike]:
    """The bands are equal, and words rarer than nearly all tagged ones get one of their own."""
    frequencies = sorted((word.frequency for word in words), reverse=True)
    of_tagged = sorted(word.frequency for word in words if word.is_polar is not None)
    equal = (frequencies[len(frequencies) * band // BANDS] for band in range(1, BANDS))
    limits = sorted({*equal, of_tagged[GROUP // 2 - 1]})
    counts = Counter(
        (bisect_left(limits, frequency), int(strength * STEPS), is_polar)
        for frequency, strength, is_polar in words
    )
    return [
        _Alike(band, step / STEPS, n * (polar is not None), n * bool(polar), n * (polar is None))
        for (band, step, polar), n in counts.items()
    ]


def _groups(words: Iterable[_Alike]) -> list[_Group]:
    """The tagged words in groups of neighbouring strengths, the strongest first."""
    by_strength: dict[float, list[_Alike]] = defaultdict(list)
    for each in words:
        if each.tagged:
            by_strength[each.strength].append(each)
    groups, tagged, polar = [], 0, 0
    for strength in sorted(by_strength, reverse=True):
        tagged += sum(each.tagged for each in by_strength[strength])
        polar += sum(each.polar for each in by_strength[strength])
        if tagged >= GROUP:
            groups.append(_Group(strength, tagged, polar))
            tagged = polar = 0
    if groups and tagged:
        last = groups.pop()
        groups.append(_Group(min(by_strength), last.tagged + tagged, last.polar + polar))
    return groups
