"""What another lexicon, or a corpus, says of a lexicon's words."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from tarazu_core.labels import NEGATIVE, POSITIVE
from tarazu_core.languages import Language
from tarazu_core.scoring.contradictions import Doubt
from tarazu_core.scoring.lookup import Listing, Lookup, ScoredEntries, form_of
from tarazu_core.scoring.matching import Matches
from tarazu_core.text.analysis import Floats, Ints

# Thousands of words are tested at once, so the interval is 99% and not the usual 95%.
_Z = 2.576


def scores_for(
    words: Listing, lexicon: ScoredEntries, language: Language
) -> Iterator[float | None]:
    """The score that the lexicon gives each of these words, as it would in a text."""
    forms = [form_of(key) for key in words.keys]
    lookup, scores = Lookup(lexicon.listing, language), lexicon.scores.tolist()
    senses = [sense or None for sense in words.senses]  # None: any of its senses will do
    for word in zip(forms, words.spellings, words.pos, senses, strict=True):
        found = lookup.find(*word)
        yield fmean(scores[each] for each in found) if found else None


def by_corpus(matches: Matches, scores: Floats, labels: Ints) -> Iterator[Doubt]:
    """Each entry whose score its texts do not allow, beside the nearest one that they do.

    Odds of two to one for a positive text stand for +1, and four to one for +2. A negated use
    in a positive text counts as a use in a negative one. `scores` follows `matches.entry_ids`.
    """
    leaning = labels[matches.text] * np.sign(matches.weight)
    counts = np.zeros((2, len(scores)))
    for row, label in enumerate((POSITIVE, NEGATIVE)):
        uses = matches.group_sums(leaning == label)[matches.member_group]
        counts[row] = np.bincount(matches.member_entry, uses, len(scores))
    totals = np.array([[np.sum(labels == POSITIVE)], [np.sum(labels == NEGATIVE)]])
    opinions = np.clip(scores, *_odds_interval(counts, totals)).clip(-2, 2).round(1)

    differs = opinions != scores
    columns = (matches.entry_ids, scores.astype(int), opinions, *counts.astype(int))
    return map(Doubt._make, zip(*(column[differs].tolist() for column in columns), strict=True))


def _odds_interval(counts: Floats, totals: Ints) -> tuple[Floats, Floats]:
    """Woolf's interval for the odds ratio, in doublings. Halves keep an empty cell finite."""
    present, absent = counts + 0.5, np.maximum(totals - counts, 0) + 0.5
    positive, negative = np.log2(present / absent)
    margin = _Z * np.sqrt((1 / present + 1 / absent).sum(axis=0)) / np.log(2)
    return positive - negative - margin, positive - negative + margin
