"""How much each entry weighs on a result, and which words of the texts no entry matched."""

from collections import Counter
from itertools import compress
from typing import NamedTuple

import numpy as np

from tarazu_core.languages import Language
from tarazu_core.scoring.matching import Matches
from tarazu_core.text.analysis import Analysis, Floats, Ints, Mask

MOST_TERMS = 5000
NAME_USES_PER_TEXT = 1.25  # in the movie reviews, "clever" has 1.14 and "David" 1.46
DOUBT = 20  # imagined uses that lean neither way, so that a rare word's lean stays near 0
FULL_SCALE = 2


class Weights(NamedTuple):
    uses: Floats
    lean: Floats  # what the labels of its texts suggest, on the scale of scores
    weight: Floats


def weigh(matches: Matches, scores: Floats, labels: Ints, seen: Mask) -> Weights:
    """An entry's weight is its uses × the gap between its score and the labels of its texts.

    There is one item for each of `matches.entry_ids`. Texts that are not `seen` play no part.
    """
    signed = matches.weight * seen[matches.text]
    sizes = np.abs(signed)
    label = labels[matches.text].astype(float)
    # Against the average word, or every word would lean to the class with more or longer texts.
    label -= (label * sizes).sum() / max(sizes.sum(), 1)
    uses = matches.entry_shares(matches.group_sums(sizes))
    lean = FULL_SCALE * matches.entry_shares(matches.group_sums(signed * label)) / (uses + DOUBT)
    return Weights(uses, lean, uses * np.abs(scores - lean))


def heaviest_first(weights: Weights) -> Ints:
    return np.lexsort((-weights.uses, -weights.weight))


class Gap(NamedTuple):
    word: str
    pos: str
    uses: int


def gaps_in(analysis: Analysis, matches: Matches, seen: Mask, language: Language) -> list[Gap]:
    """Commonest first, without function words, numbers and single letters.

    Where the texts were looked up in WordNet, the likely names among its unknown words come last.
    """
    size = len(analysis.tokens) + 1
    edges = np.bincount(matches.start, minlength=size) - np.bincount(matches.end, minlength=size)
    unmatched = edges.cumsum()[:-1] == 0
    in_seen = np.repeat(seen, np.diff(analysis.first_tokens))
    counts = np.bincount(analysis.tokens[unmatched & in_seen], minlength=len(analysis.terms))

    uses: Counter[tuple[str, str]] = Counter()
    spellings: dict[str, str] = {}
    unknown = set()
    for number in np.argsort(-counts, kind="stable")[: min(MOST_TERMS, np.count_nonzero(counts))]:
        term = analysis.terms[number]
        key = language.key_of_canonical(term.lemma)
        if len(key) > 1 and key[0].isalpha() and key not in language.function_words:
            word = spellings.setdefault(key, term.lemma.lower())
            pos = term.pos if term.sense else ""  # on a name, the tagger only guesses
            uses[word, pos] += int(counts[number])
            if term.tag and not term.sense:
                unknown.add(word)
    names = _likely_names(sorted(unknown), analysis, in_seen) if unknown else set()
    gaps = [Gap(word, pos, count) for (word, pos), count in uses.most_common()]
    return sorted(gaps, key=lambda gap: gap.word in names and not gap.pos)


def _likely_names(words: list[str], analysis: Analysis, in_seen: Mask) -> set[str]:
    """Those that a text tends to repeat. Capitals would not do: a corpus may be in lower case."""
    place = {word: at for at, word in enumerate(words)}
    of_term = np.array([place.get(term.lemma.lower(), -1) for term in analysis.terms])
    tokens = np.flatnonzero(in_seen & (of_term >= 0)[analysis.tokens])
    uses = of_term[analysis.tokens[tokens]]
    texts = np.searchsorted(analysis.first_tokens, tokens, side="right") - 1
    once_a_text = np.unique(uses * len(analysis) + texts) // len(analysis)
    repeats = np.bincount(uses) / np.bincount(once_a_text)
    return set(compress(words, repeats >= NAME_USES_PER_TEXT))
