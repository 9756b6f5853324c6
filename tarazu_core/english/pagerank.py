"""Algorithm 5: sentiment flows from each synset to the senses that its definition uses."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tarazu_core.arrays.flat import owners
from tarazu_core.english.lemmas import Lemmatiser, forms_of
from tarazu_core.english.tagger import Tagger
from tarazu_core.english.tokens import tidy, tokenise
from tarazu_core.english.wordnet import link_matrix
from tarazu_core.errors import TarazuError

SETTLED = 1 - 1e-9  # the paper's χ
_MOST_ROUNDS = 5000


@dataclass
class DefinitionGraph:
    links: csr_array  # synset × synset


def link_definitions(tagger: Tagger, lemmatiser: Lemmatiser) -> DefinitionGraph:
    """Link each synset to the first sense of each noun, verb, adjective and adverb defining it.

    This stands in for eXtended WordNet, which is no longer distributed.
    """
    wordnet = lemmatiser.wordnet
    tokens = tokenise(map(tidy, wordnet.definitions))
    forms, form_ids = forms_of(tokens, tagger, lemmatiser)
    senses = (wordnet.synsets(form.lemma, form.letter) if form.counts else [] for form in forms)
    targets = np.array([own[0] if own else -1 for own in senses], np.int32)[form_ids]
    linked = targets >= 0
    sources = owners(tokens.sentence_starts)[linked]
    return DefinitionGraph(link_matrix(sources, targets[linked], len(wordnet)))


def page_rank(links: csr_array, seeds: np.ndarray, alpha: float) -> np.ndarray:
    """The paper's equation 4, repeated until the ranks stop turning."""
    restart = (1 - alpha) * seeds / seeds.sum()
    share = alpha / np.maximum(links.sum(axis=1), 1)
    backward = csr_array(links.T, dtype=float)
    ranks = np.full(len(seeds), 1 / len(seeds))
    for _ in range(_MOST_ROUNDS):
        before, ranks = ranks, backward @ (share * ranks) + restart
        if (before * ranks).sum() >= SETTLED * np.sqrt((before**2).sum() * (ranks**2).sum()):
            # What the seeds cannot reach holds only a fading trace of the even start.
            return np.where(_reachable(backward, seeds > 0), ranks, 0)
    raise TarazuError(f"PageRank does not settle with α = {alpha}. Choose a smaller α.")


def _reachable(backward: csr_array, reached: np.ndarray) -> np.ndarray:
    while (new := (backward @ reached > 0) & ~reached).any():
        reached = reached | new
    return reached


def rank_sentiment(
    links: csr_array, positive: np.ndarray, negative: np.ndarray, alpha: float
) -> np.ndarray:
    """Positive rank minus negative rank for each synset, rescaled so that the strongest is ±1."""
    scores = page_rank(links, positive, alpha) - page_rank(links, negative, alpha)
    return scores / (np.abs(scores).max() or 1)
