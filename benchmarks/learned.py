"""Learned suggestions: held-out accuracy, time, and how they do on another corpus.

python -m benchmarks.learned [URDU_DATA]
"""

import argparse
import csv
import json
import os
import random
import string
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

URDU_CORPORA = {
    "uci": ("uci-roman-urdu.csv", "ur-Latn"),
    "reviews": ("safder-reviews.xlsx", "ur"),
    "tweets": ("tweets.tsv", "ur"),
}
LARGE = 200_000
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


def print_large(data: Path, folder: Path) -> None:
    """Each text is halves of two UCI texts of one label. They recur, so only the cost is real."""
    chance, by_label = random.Random(0), defaultdict(list)
    with (data / "corpora" / URDU_CORPORA["uci"][0]).open(encoding="utf-8", newline="") as file:
        for text, label, *_ in csv.reader(file):
            if label in ("Positive", "Negative", "Neutral") and text.split():
                by_label[label].append(text.split())
    with (folder / "large.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"])
        for label in chance.choices(list(by_label), k=LARGE):
            first, second = chance.choices(by_label[label], k=2)
            words = first[: len(first) // 2 + 1] + second[len(second) // 2 :]
            words[-1] += chance.choice(string.ascii_lowercase)  # a large corpus has more spellings
            writer.writerow([" ".join(words), label])
    tarazu("import_corpus", folder / "large.csv", "--corpus", "large", "--language", "ur-Latn")
    command = [sys.executable, "-m", "tarazu", "generate_lexicon", "learned", "--lexicon", "large"]
    usage = os.wait4(subprocess.Popen([*command, "--corpus", "large"]).pid, 0)[2]
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{LARGE:,} texts: {seconds:.0f} CPU seconds, {usage.ru_maxrss / 1024:.0f} MB")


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
        print_large(data, Path(folder))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default="../shared/data/urdu")
    main(parser.parse_args().data)
