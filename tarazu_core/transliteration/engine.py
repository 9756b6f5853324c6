"""From Roman spellings in plain a to z to Urdu words."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tarazu_core.transliteration.vocabulary import Vocabulary
from tarazu_core.transliteration.weights import WEIGHTS_FILE, Weights

_WORDS_AT_ONCE = 400  # bounds the network's memory


class Engine:
    def __init__(self, weights: Weights) -> None:
        self._letters = weights.letters
        self._vocabulary = Vocabulary(weights.word_counts, weights.letters.groups)
        self._listed = weights.usual_spellings | chat_spellings()

    def spell(self, words: Iterable[str]) -> dict[str, str]:
        """The Urdu for each distinct word: from the tables, or else letter by letter."""
        distinct = dict.fromkeys(words)
        urdu = {word: self._listed[word] for word in distinct if word in self._listed}
        unlisted = [word for word in distinct if word not in urdu]
        for start in range(0, len(unlisted), _WORDS_AT_ONCE):
            some = unlisted[start : start + _WORDS_AT_ONCE]
            spellings = self._vocabulary.best_spellings(
                self._letters.read(some), list(map(len, some))
            )
            urdu |= {word: spelling or word for word, spelling in zip(some, spellings, strict=True)}
        return urdu


def chat_spellings() -> dict[str, str]:
    lines = Path(__file__).with_name("chat.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {roman: urdu for urdu, *spellings in rows for roman in spellings}


@cache
def fitted_engine() -> Engine:
    return Engine(Weights.load(WEIGHTS_FILE))
