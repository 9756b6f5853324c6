"""Learned suggestions: held-out accuracy, time, and how they do on another corpus.

python -m benchmarks.learned [URDU_DATA]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

URDU_CORPORA = {
    "uci": ("uci-roman-urdu.csv", "ur-Latn"),
    "reviews": ("safder-reviews.xlsx", "ur"),
    "tweets": ("tweets.tsv", "ur"),
}
LEARNINGS = [  # corpus, the lexicon's language, words
    ("movies", "en", 5000),
    ("movies", "en", 500),
    ("uci", "ur-Latn", 5000),
    ("uci", "ur", 5000),
    ("uci", "ur", 500),
    ("reviews", "ur", 5000),
    ("tweets", "ur", 5000),
]


def tarazu(*arguments: object) -> dict[str, Any]:
    command = [sys.executable, "-m", "tarazu", *map(str, arguments), "--json"]
    return json.loads(subprocess.check_output(command))


def print_held_out() -> None:
    print("corpus   lexicon  words  held out  whole  majority  tf-idf  seconds")
    for corpus, language, words in LEARNINGS:
        start = time.perf_counter()
        figures = tarazu(
            *("generate_lexicon", "learned", "--lexicon", f"{corpus}-{language}-{words}"),
            *("--corpus", corpus, "--language", language, "--entries", words),
        )["held_out"]
        print(
            f"{corpus:<9}{language:<9}{words:>5}{figures['accuracy']:>10.1%}"
            f"{figures['whole_number_accuracy']:>7.1%}{figures['baseline']['accuracy']:>10.1%}"
            f"{figures['tfidf_accuracy']:>8.1%}{time.perf_counter() - start:>9.1f}",
            flush=True,
        )


def print_runs() -> None:
    print("\nA run on each corpus; * marks the texts that the words were learned from")
    print(f"{'learned from':<14}" + "".join(f"{corpus:>9}" for corpus in URDU_CORPORA))
    for source in URDU_CORPORA:
        line = f"{source:<14}"
        for corpus in URDU_CORPORA:
            report = tarazu(
                *("evaluate", "--lexicon", f"{source}-ur-5000", "--corpus", corpus),
                *("--method", "sum", "--count-once", "--fitted-threshold"),
            )
            line += f"{report['accuracy']:>8.1%}{'*' if report['held_out'] else ' '}"
        print(line, flush=True)


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TARAZU_DATA"] = folder
        os.environ.pop("DATABASE_URL", None)
        tarazu("import_corpus", "movie_reviews", "--corpus", "movies")
        for corpus, (name, language) in URDU_CORPORA.items():
            file = data / "corpora" / name
            tarazu("import_corpus", file, "--corpus", corpus, "--language", language)
        print_held_out()
        print_runs()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default="../shared/data/urdu")
    main(parser.parse_args().data)
