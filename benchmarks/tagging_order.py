"""What tagging likely polar and frequent words first gains, with public lists as simulated teams.

    python -m benchmarks.tagging_order [--chart docs/tagging-order.svg]

Suggestions come from meaning and never see the lists. Each order is run with five seeds. The
estimate of the polar words that are left is held to the truth at each step.
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import argparse
from pathlib import Path
from random import Random
from statistics import fmean, median, pstdev

from benchmarks.charts import drawing
from benchmarks.public_data import public_lexicon, quietly
from intake.meaning.learning import suggest
from lexicon_app.lexicons.models import MOST_FREQUENT
from lexicon_app.lexicons.services import lexicon_named
from tarazu_core.statistics.polar_words import (
    Word,
    polar_first,
    polar_remaining,
    with_random_words,
)

WORDS = 21_556
PERCENTS = (0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
SEEDS = range(5)


def scores_in(slug):
    return dict(
        public_lexicon(slug).entries.with_suggestion(raw="raw").values_list("spelling", "raw")
    )


def teams(words):
    """Each team's words as (strength, frequency, is polar), the most frequent first."""
    listed, rated = scores_in("athar"), scores_in("labmt")
    middle, spread = median(rated.values()), pstdev(rated.values())
    return {
        "Athar's lists": [(abs(s), n, word in listed) for word, s, n in words],
        "labMT, 1.5 SD out": [
            (abs(s), n, abs(rated[word] - middle) > 1.5 * spread)
            for word, s, n in words
            if word in rated
        ],
    }


def orders(words, seed):
    random, places = Random(seed), range(len(words))
    ordered = polar_first([word[0] for word in words], [word[1] for word in words])
    return {
        "polar": with_random_words(ordered, random),
        "most frequent first": list(places),
        "random": random.sample(places, len(words)),
    }


def estimate(words, tagged):
    sample = [
        Word(frequency, strength, is_polar if at in tagged else None)
        for at, (strength, frequency, is_polar) in enumerate(words)
    ]
    return polar_remaining(sample, len(words) - len(tagged))


def simulate(words):
    polar, runs, curves = sum(word[2] for word in words), [orders(words, s) for s in SEEDS], {}
    print(f"{len(words):,} words, {polar:,} polar. Percent found after each tenth is tagged:")
    for name in runs[0]:
        curves[name], errors, covered = [], [], []
        for percent in PERCENTS:
            shares = []
            for run in runs:
                tagged = set(run[name][: len(words) * percent // 100])
                found = sum(words[at][2] for at in tagged)
                shares.append(found / polar)
                if left := estimate(words, tagged):
                    if not left.is_rough:
                        errors.append(abs(left.estimate - (polar - found)) / polar)
                    covered.append(left.low <= polar - found <= left.high)
            curves[name].append(fmean(shares))
        print(f"  {name:<20}", *(f"{100 * share:4.0f}" for share in curves[name]))
        print(f"    the range held the truth {sum(covered)} times in {len(covered)}")
        if errors:
            print(f"    {len(errors)} estimates were off by {fmean(errors):.1%} of all polar words")
    return curves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="write the curves to this SVG file")
    chart = parser.parse_args().chart
    quietly("add_frequent_words", "--lexicon", "urdu", "--language", "ur", "--top", WORDS)
    lexicon = lexicon_named("urdu")
    suggest(lexicon, None, by=None)
    entries = lexicon.entries.with_suggestion(hint="scaled").order_by(MOST_FREQUENT, "id")
    words = list(entries.values_list("spelling", "hint", "frequency"))
    results = {f"Polar words found ({name})": simulate(own) for name, own in teams(words).items()}
    if chart:
        chart.write_text(drawing(results, PERCENTS, "percent of the words tagged"), "utf-8")


if __name__ == "__main__":
    main()
