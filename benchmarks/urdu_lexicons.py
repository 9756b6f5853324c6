"""Each public Urdu lexicon on each public corpus, as the table in docs/accuracy.md.

python -m benchmarks.urdu_lexicons
"""

import benchmarks.scratch  # noqa: F401

# isort: split
from benchmarks.public_data import public_corpus, public_lexicon
from evaluation.runs.services import evaluate
from tarazu_core.scoring.options import Options, can_meet

WAYS = [Options(method, negation=on) for method in ("tpw-tnw", "sum") for on in (False, True)]
WAYS += [Options("sum", forms=True), Options("sum", negation=True, forms=True)]


def main():
    lexicons = [public_lexicon(slug) for slug in ("athar", "afinn", "labmt", "roman")]
    print("| Corpus | Majority | Lexicon | Coverage | tpw-tnw | neg. | sum | neg. | forms | both |")
    for corpus in map(public_corpus, ("uci", "reviews", "tweets")):
        for lexicon in lexicons:
            if not can_meet(corpus.language, lexicon.language):
                continue
            reports = [evaluate(lexicon, corpus, options, by=None).report for options in WAYS]
            majority = reports[0]["baseline"]["accuracy"]
            coverage = reports[0]["polar_coverage"]["words"]
            accuracies = (f"{100 * report['accuracy']:.1f}" for report in reports)
            cells = corpus, f"{100 * majority:.1f}", lexicon, f"{100 * coverage:.0f}", *accuracies
            print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
