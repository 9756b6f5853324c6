"""Negators and intensifiers, which neither paper handles."""

from typing import Any

import numpy as np

from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import form_of
from tarazu_core.text.analysis import Ints

REACH_BACK = 2  # اچھا آدمی نہیں
REACH_FORWARD = 3  # not a very good
STRENGTH = 2
CLAUSE_STEP = 4  # the end of a clause counts as so many words that no negator reaches past it
PAIR_REACH = 12  # from "neither" to "nor", which may be across a comma

# The roles of words, as flags. SYMBOL marks an emoji or an emoticon, which nothing flips.
LEADS, FOLLOWS, INTENSIFIES, PAIRS, LIGHT_VERB, SYMBOL = (8 << bit for bit in range(6))
MODIFIES = LEADS | FOLLOWS | INTENSIFIES
ROLES = MODIFIES | PAIRS | LIGHT_VERB


def roles_of(language: Language, other_spellings: bool) -> dict[str, int]:
    """The role of each form. A phrase such as "not only" has the role 0, so it negates nothing."""
    negation = language.negation
    roles = dict.fromkeys(language.light_verbs, LIGHT_VERB)
    roles |= dict.fromkeys(language.false_negators, 0)
    roles |= dict.fromkeys(map(language.key, negation.intensifiers), INTENSIFIES)
    for key in language.negators:
        follows = negation.negator_follows and key not in language.leading_negators
        pairs = follows and key in language.paired_negators
        roles[key] = (FOLLOWS if follows else LEADS) | (PAIRS if pairs else 0)
    others = {way: role for key, role in roles.items() for way in language.other_spellings(key)}
    return {
        form_of(key): role for key, role in (others | roles if other_spellings else roles).items()
    }


def modifies(flags: int | Ints) -> Any:
    """Whether each is a negator or an intensifier, which has no score of its own."""
    return flags & MODIFIES > 0


def negation_weights(
    flags: Ints, step: Ints, text_ends: Ints, first: Ints, last: Ints, *, first_edition: bool
) -> Ints:
    """What to multiply each match by. It covers the units `first` to `last`.

    Negators and intensifiers act on their neighbours and have no score of their own, unless they
    are part of a longer entry.
    """
    weights = np.ones(len(first), np.int8)
    modifiers = modifies(flags).nonzero()[0]
    if not (len(modifiers) and len(first)):
        return weights
    place = step.cumsum(dtype=np.int32)
    roles, places, begins = flags[modifiers], place[modifiers], place[first]
    present = int(np.bitwise_or.reduce(roles))
    if present & PAIRS:
        paired = _in_pairs(modifiers, flags, place, text_ends)
        roles[paired] ^= LEADS | FOLLOWS
        present |= LEADS

    def count(role: int, low: Ints, high: Ints) -> Ints:
        """How many words with the role stand from `low` up to, but not at, `high`."""
        own = places[roles & role > 0]
        return own.searchsorted(high) - own.searchsorted(low)

    if present & LEADS:
        low = begins - REACH_FORWARD
        if not first_edition:  # in "neither good nor bad", the first negator ends at the second
            low += count(LEADS, begins - 1, begins) > count(LEADS, begins - 2, begins - 1)
        weights[count(LEADS, low, begins) & 1 > 0] = -1
    if present & FOLLOWS:
        after = place[last] + 1
        weights[count(FOLLOWS, after, after + REACH_BACK) & 1 > 0] *= -1
    if present & INTENSIFIES:
        weights[count(INTENSIFIES, begins - 1, begins) > 0] *= STRENGTH
    own = flags[first]
    weights[own & SYMBOL > 0] = 1
    weights[modifies(own)] = 0
    return weights


def _in_pairs(modifiers: Ints, flags: Ints, place: Ints, text_ends: Ints) -> Ints:
    """Which of the modifiers say "neither … nor", and so come before their words."""
    free = ((flags[modifiers] & PAIRS > 0) & (flags[modifiers + 1] & LIGHT_VERB == 0)).nonzero()[0]
    units = modifiers[free]
    # One that ends its clause has no word to come before.
    has_word = place[units + 1] - place[units] < CLAUSE_STEP
    free, units = free[has_word], units[has_word]
    text, at = text_ends.searchsorted(units), place[units]
    near = (text[1:] == text[:-1]) & (at[1:] - at[:-1] <= PAIR_REACH)
    return np.union1d(free[:-1][near], free[1:][near])
