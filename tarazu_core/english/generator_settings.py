"""The four generators and their settings, with the paper's values as defaults."""

import re
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from tarazu_core.english.resources import SENTIWORDNET, STOP_WORDS, TAGGER, WORDNET, Resource
from tarazu_core.errors import TarazuError
from tarazu_core.languages import get_language

MOST_STEPS = 20  # by then a search has reached nearly all that it ever will
MOST_SEEDS = 10_000


class GeneratorInfo(NamedTuple):
    title: str
    settings: tuple[str, ...]  # the fields of a GeneratorSettings that it reads
    resources: tuple[Resource, ...]


WORDNET_REL, PAGERANK_SEED, PAGERANK_SWN = "wordnet-rel", "pagerank-seed", "pagerank-swn"
SENTI_WORDNET = "sentiwordnet"
_FOR_PAGERANK = (WORDNET, STOP_WORDS, TAGGER)
GENERATORS = {
    WORDNET_REL: GeneratorInfo(
        "WordNetRel", ("positive", "negative", "steps", "limit"), (WORDNET,)
    ),
    PAGERANK_SEED: GeneratorInfo("PageRankSeed", ("positive", "negative", "alpha"), _FOR_PAGERANK),
    PAGERANK_SWN: GeneratorInfo("PageRankSWN", ("alpha",), (*_FOR_PAGERANK, SENTIWORDNET)),
    SENTI_WORDNET: GeneratorInfo("SentiWordNet", (), (WORDNET, SENTIWORDNET)),
}


@dataclass(frozen=True)
class GeneratorSettings:
    generator: str
    positive: str = "beautiful, proud, security, good, success"
    negative: str = "unfortunate, distressed, sad, hate, bad"
    steps: int = 4  # the paper's K
    limit: float = 0.1
    alpha: float = 0.85

    def __post_init__(self) -> None:
        if not 1 <= self.steps <= MOST_STEPS:
            raise TarazuError(f"K, the number of steps, must be from 1 to {MOST_STEPS}.")
        if not 0 < self.limit < 1:
            raise TarazuError("The limit must be above 0 and below 1.")
        if not 0 < self.alpha < 1:
            raise TarazuError("α must be above 0 and below 1.")
        positive, negative = _words(self.positive), _words(self.negative)
        if not positive or not negative:
            raise TarazuError("Give at least one positive and one negative seed word.")
        if len(positive) + len(negative) > MOST_SEEDS:
            raise TarazuError(f"Give at most {MOST_SEEDS:,} seed words.")
        if both := sorted(set(positive) & set(negative)):
            raise TarazuError(f"A seed cannot be both positive and negative: {', '.join(both)}.")

    @property
    def title(self) -> str:
        return GENERATORS[self.generator].title

    @property
    def seeds(self) -> dict[str, int]:
        return dict.fromkeys(_words(self.positive), 1) | dict.fromkeys(_words(self.negative), -1)

    @property
    def settings(self) -> dict[str, Any]:
        """What this generator reads, to be recorded with the lexicon."""
        return {name: asdict(self)[name] for name in GENERATORS[self.generator].settings}


def _words(listed: str) -> list[str]:
    keys = (get_language("en").key(word) for word in re.split(r"[,;\n]", listed.replace("_", " ")))
    return [key for key in keys if key]
