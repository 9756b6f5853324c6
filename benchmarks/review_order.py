"""What reviewing entries in Impact's order gains, with a public word list as a simulated linguist.

    python -m benchmarks.review_order [--chart docs/review-order.svg]

The simulated linguist gives a listed word its sign and any other word 0. Each order is made on
four fifths of the corpus and measured on the other fifth, for each fifth in turn.
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import argparse
from pathlib import Path

import numpy as np

from annotation.score_columns import scores_of
from benchmarks.charts import drawing
from benchmarks.public_data import public_corpus, public_lexicon
from evaluation.runs.record import record_of
from evaluation.runs.services import evaluate
from tarazu_core.scoring.impact import heaviest_first, weigh
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.sampling import HELD_OUT_FOLDS

REVIEWED = (0, 30, 100, 300, 500, 1000, 3000)
ORDERS = "Impact", "frequency × |score|", "random"
SIMULATIONS = {  # the lexicon under review, the stand-in, the corpus, the method
    "English: SentiWordNet, Algorithm 1": ("sentiwordnet", "hu-liu", "movies", "algorithm-1"),
    "Urdu: AFINN, sum": ("afinn", "athar", "reviews", "sum"),
}


def stand_in_scores(stand_in, keys):
    listed = scores_of(stand_in.entries, Options())
    signs = dict(zip(listed.listing.keys, np.sign(listed.scores), strict=True))
    return np.array([signs.get(key, 0) for key in keys])


def orders(record, seen, random):
    scores = record.used.scores
    weights = weigh(record.matches, scores, record.trial.labels, seen)
    by_frequency = np.argsort(-weights.uses * np.abs(scores), kind="stable")
    return heaviest_first(weights), by_frequency, random.permutation(len(scores))


def simulate(lexicon, stand_in, corpus, method):
    """For each order, the accuracy after each number of reviewed entries."""
    run = evaluate(public_lexicon(lexicon), public_corpus(corpus), Options(method), by=None)
    record, random = record_of(run), np.random.default_rng(0)
    trial = record.trial
    verdicts = stand_in_scores(public_lexicon(stand_in), record.used.listing.keys)
    right = np.zeros((len(ORDERS), len(REVIEWED)))
    fifths = trial.folds // HELD_OUT_FOLDS
    for fifth in np.unique(fifths):
        unseen = fifths == fifth
        for row, order in enumerate(orders(record, ~unseen, random)):
            for column, count in enumerate(REVIEWED):
                scores = record.used.scores.copy()
                scores[order[:count]] = verdicts[order[:count]]
                _totals, predicted = trial.judge(record.matches, scores)
                right[row, column] += (predicted == trial.labels)[unseen].sum()
    print(f"{len(verdicts):,} entries of {lexicon} occur in {corpus}")
    return dict(zip(ORDERS, (right / len(fifths)).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chart", type=Path, help="write the curves to this SVG file")
    chart = parser.parse_args().chart
    results = {title: simulate(*parts) for title, parts in SIMULATIONS.items()}
    for title, curves in results.items():
        print(f"\n{title:<36}", *(f"{count:>6,}" for count in REVIEWED))
        for name, curve in curves.items():
            print(f"  {name:<34}", *(f"{100 * share:6.1f}" for share in curve))
    if chart:
        chart.write_text(
            drawing(results, REVIEWED, "entries reviewed (not to scale)"), encoding="utf-8"
        )


if __name__ == "__main__":
    main()
