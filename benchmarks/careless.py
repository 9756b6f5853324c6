"""How often simulated taggers pass a batch's first round, under the product's own rules.

    python -m benchmarks.careless

22% of the words are polar. Whoever reads a word gives its true score, or now and then a
neighbouring one. The expert reads every word, and a careless linguist gives 0 to the unread.
"""

from collections import Counter
from decimal import Decimal
from random import Random

from tarazu_core.scale import SCALE
from tarazu_core.statistics import gate
from tarazu_core.statistics.odds import matches_needed, sample_size

TRIALS = 10_000
TRUE_SCORES = {-2: 4, -1: 7, 0: 78, 1: 7, 2: 4}
SLIPS = {"polar": 0.12, "neutral": 0.02}  # the chance of a neighbouring score
READS = {"every word": 1, "half": 0.5, "one in four": 0.25}
RULES = ("75% and κ", "and the zeros", "and ten gold words")


def answer(true: int, reads: float, random: Random) -> int:
    if random.random() >= reads:
        return 0
    if random.random() >= SLIPS["polar" if true else "neutral"]:
        return true
    return random.choice([s for s in (true - 1, true + 1) if SCALE.lowest <= s <= SCALE.highest])


def rules_passed(size: int, reads: float, random: Random) -> tuple[str, ...]:
    """Each rule comes on top of those before it."""
    words = random.choices(list(TRUE_SCORES), list(TRUE_SCORES.values()), k=size)
    scores = [answer(true, reads, random) for true in words]
    sample = range(sample_size(size, 10))
    pairs = [(scores[at], answer(words[at], 1, random)) for at in sample]
    matches = sum(gate.is_match(*pair, gate.MatchRule.EXACT) for pair in pairs)
    if matches < matches_needed(len(pairs), 75):
        return ()
    if gate.is_near_chance(pairs, Decimal("0.4"), gate.MatchRule.EXACT):
        return ()
    if gate.has_too_many_zeros(scores, pairs):
        return RULES[:1]
    polar = {score: weight for score, weight in TRUE_SCORES.items() if score}
    gold = random.choices(list(polar), list(polar.values()), k=gate.HIDDEN_CHECKS)
    right = (gate.has_right_sign(answer(true, reads, random), true) for true in gold)
    return RULES if gate.has_enough_right(right) else RULES[:2]


def pass_rates(size: int, reads: float, trials: int = TRIALS) -> list[float]:
    random = Random(0)
    passes = Counter(rule for _ in range(trials) for rule in rules_passed(size, reads, random))
    return [passes[rule] / trials for rule in RULES]


if __name__ == "__main__":
    print("The linguist reads", "Batch", *RULES, sep=" | ")
    for name, reads in READS.items():
        for size in (300, 500):
            print(name, size, *(f"{rate:.2%}" for rate in pass_rates(size, reads)), sep=" | ")
