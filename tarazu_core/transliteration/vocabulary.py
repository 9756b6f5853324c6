"""Choosing among the Urdu spellings that a word's letters allow, in favour of real words."""

from collections import defaultdict
from collections.abc import Mapping
from heapq import nlargest
from operator import itemgetter

import wordfreq

from tarazu_core.languages import get_language
from tarazu_core.transliteration.letters import Readings

_BEAM = 12
# The letter model already favours likely spellings, so frequency gets less than a full say.
_FREQUENCY_POWER = 0.5
_UNKNOWN_WORD_FREQUENCY = 1e-10


class Vocabulary:
    """Real Urdu words: those of `wordfreq`, and those counted when the weights were fitted."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        urdu = get_language("ur")
        total = sum(counts.values())
        shares: dict[str, float] = defaultdict(float)
        for word, count in counts.items():
            shares[word] += count / total / 2
        for word, share in wordfreq.get_frequency_dict("ur").items():
            shares[urdu.key(word)] += share / 2
        self._priors = {word: share**_FREQUENCY_POWER for word, share in shares.items()}
        self._beginnings = {word[:end] for word in shares for end in range(len(word) + 1)}

    def best_spelling(self, letters: list[Readings]) -> str:
        """The likeliest real word, or the plain reading where no real word comes close."""
        plain, chance = _plain_reading(letters)
        candidates = {plain: chance * _UNKNOWN_WORD_FREQUENCY**_FREQUENCY_POWER} if plain else {}
        for spelling, chance in self._search(letters).items():
            if spelling in self._priors:
                candidates[spelling] = chance * self._priors[spelling]
        return max(candidates, key=candidates.__getitem__, default="")

    def _search(self, letters: list[Readings]) -> dict[str, float]:
        """A beam search that follows only spellings with which some real word begins."""
        beam = {"": 1.0}
        for readings in letters:
            if len(beam) > _BEAM:
                beam = dict(nlargest(_BEAM, beam.items(), key=itemgetter(1)))
            longer: dict[str, float] = {}
            for beginning, so_far in beam.items():
                for group, chance in readings:
                    if (spelling := beginning + group) in self._beginnings:
                        longer[spelling] = longer.get(spelling, 0) + so_far * chance
            beam = longer
        return beam


def _plain_reading(letters: list[Readings]) -> tuple[str, float]:
    spelling, so_far = "", 1.0
    for readings in letters:
        group, chance = max(readings, key=itemgetter(1))
        spelling += group
        so_far *= chance
    return spelling, so_far
