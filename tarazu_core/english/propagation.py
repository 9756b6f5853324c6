"""Algorithms 3 and 4: sentiment spreads from seed words along WordNet's relations."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tarazu_core.english.wordnet import RELATIONS, WordNet

_SIGNS = {"hypernym": 1, "hyponym": 1, "antonym": -1}  # the paper's τ
_IN_PLAIN_WORDS = {
    "hypernym": "broader",
    "hyponym": "narrower",
    "antonym": "opposite",
}


class Reached(NamedTuple):
    score: float
    path: str  # from its seed, for the linguist to read


class _Arrival(NamedTuple):
    sign: int
    path: str


def propagate(
    wordnet: WordNet, seeds: Mapping[str, int], steps: int, limit: float
) -> dict[int, Reached]:
    """The synsets within `steps` relations of a seed, each scored ξ·τ·δᵏ by its shortest path.

    The search is breadth-first from all seeds at once. Where equally short paths disagree the
    majority wins and a draw gives 0, so that the order of the seeds changes no score.
    """
    onward = defaultdict(list)
    for source, target, relation in wordnet.links.tolist():
        if RELATIONS[relation] in _SIGNS:
            onward[source].append((target, RELATIONS[relation]))

    arrivals = defaultdict(list)
    for word, sign in seeds.items():
        start = f"{word} ({'+' if sign > 0 else '−'} seed)"
        for synset in wordnet.synsets(word):
            arrivals[synset].append(_Arrival(sign, start))

    reached: dict[int, Reached] = {}
    for step in range(steps + 1):
        front = {synset: _settle(paths) for synset, paths in arrivals.items()}
        weight = limit ** (step / steps)
        reached |= {synset: Reached(sign * weight, path) for synset, (sign, path) in front.items()}
        arrivals = defaultdict(list)
        for synset, (sign, path) in front.items():
            for target, relation in onward[synset]:
                if target not in reached:
                    move = f"{_IN_PLAIN_WORDS[relation]}: {wordnet.words(target)[0]}"
                    arrivals[target].append(_Arrival(sign * _SIGNS[relation], f"{path} → {move}"))
    return reached


def _settle(arrivals: list[_Arrival]) -> _Arrival:
    votes = sum(arrival.sign for arrival in arrivals)
    if votes:
        return next(arrival for arrival in arrivals if arrival.sign * votes > 0)
    if decided := [arrival for arrival in arrivals if arrival.sign]:
        return _Arrival(0, f"{decided[0].path} (cancelled by an equally short path)")
    return arrivals[0]
