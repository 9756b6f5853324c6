"""Algorithm 1 on the movie reviews against the plain NLTK loop, and the four generators.

    python -m benchmarks.english [--reviews N] [--without-baseline]

Each figure is a whole process, from its start to its exit, unless it says "warm". Tarazu starts
with the raw texts and the lexicon in its database and its WordNet index built; no analysis is kept.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import time
from typing import Any

from benchmarks import scratch  # noqa: F401

# isort: split
from django.conf import settings
from django.test import Client

from benchmarks.measuring import print_hardware, seconds
from evaluation.corpora.store import corpus_named
from evaluation.english.table import OPTIONS
from evaluation.runs.services import evaluate
from lexicon_app.lexicons.services import lexicon_named
from lexicon_app.people.services import add_person, issue_token
from tarazu_core.english.generator_settings import (
    GENERATORS,
    PAGERANK_SEED,
    PAGERANK_SWN,
    SENTI_WORDNET,
    WORDNET_REL,
)
from tarazu_core.english.movie_reviews import Review, read_movie_reviews

SENTENCE = "The plot drags at times, but the actors deliver surprisingly moving performances."


def timed(title: str, *arguments: str, feed: str = "") -> tuple[float, dict[str, Any]]:
    """Run Python with these arguments and print what it cost. Gives the wall time and its JSON."""
    start = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [sys.executable, *arguments], stdin=pipe, stdout=pipe, text=True
    ) as child:
        child.stdin.write(feed)
        child.stdin.close()
        output = child.stdout.read()
        # Windows has no count of one child's CPU time and memory.
        usage = os.wait4(child.pid, 0)[2] if hasattr(os, "wait4") else None
    wall = time.perf_counter() - start
    if not output:
        sys.exit(f"{title} failed")
    report = json.loads(output)
    line = f"{title:<46}{wall:7.2f} s"
    if usage:
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        line += f"{usage.ru_utime + usage.ru_stime:8.2f} CPU s{megabytes:6.0f} MB"
    if "accuracy" in report:
        line += f"   accuracy {report['accuracy']:.2%}"
    print(line, flush=True)
    return wall, report


def tarazu(title: str, *arguments: str) -> float:
    return timed(title, "-m", "tarazu", *arguments, "--json")[0]


def algorithm_1(title: str, lexicon: str, *options: str, corpus: str = "reviews") -> float:
    chosen = ["--lexicon", lexicon, "--corpus", corpus, "--method", "algorithm-1"]
    return tarazu(title, "evaluate", *chosen, *options)


def store(slug: str, reviews: list[Review]) -> None:
    file = settings.DATA_DIR / f"{slug}.csv"
    with file.open("w", newline="", encoding="utf-8") as output:
        csv.writer(output).writerows([("text", "label"), *((r.text, r.label) for r in reviews)])
    arguments = [str(file), "--corpus", slug, "--language", "en"]
    tarazu(f"Store {len(reviews)} reviews", "import_corpus", *arguments)


def warm() -> None:
    """What a server or worker takes once it has loaded its libraries and the analysed corpus."""
    corpus = corpus_named("reviews")
    evaluate(lexicon_named(SENTI_WORDNET), corpus, OPTIONS, by=None)
    for slug in WORDNET_REL, PAGERANK_SWN:  # these have not met the corpus yet
        wall = seconds(evaluate, lexicon_named(slug), corpus, OPTIONS, by=None)
        print(f"{f'Warm: a further lexicon, {slug}':<46}{wall:7.2f} s")

    token = issue_token(add_person("supervisor", "supervisor", by=None))
    client = Client(headers={"Authorization": f"Token {token}", "Host": "localhost"})

    def score() -> None:
        address, body = f"/api/v1/lexicons/{SENTI_WORDNET}/score/", {"text": SENTENCE}
        answer = client.post(address, body | {"method": "algorithm-1"}, "application/json")
        assert answer.status_code == 200, answer.content

    median = statistics.median(seconds(score) for _ in range(21))
    print(f"{'Warm: one sentence through the API, median':<46}{1000 * median:7.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reviews", type=int, default=2000, help="half of them positive")
    parser.add_argument("--without-baseline", action="store_true", help="it takes a minute or two")
    options = parser.parse_args()
    everything, half = read_movie_reviews(), max(options.reviews // 2, 1)
    reviews = everything[: len(everything) // 2][:half] + everything[len(everything) // 2 :][:half]

    print_hardware()
    store("two", [reviews[0], reviews[-1]])
    store("reviews", reviews)
    for generator in GENERATORS:
        tarazu(f"Generate {generator}", "generate_lexicon", generator, "--lexicon", generator)
    algorithm_1("Build the gloss index, on two reviews", SENTI_WORDNET, corpus="two")

    ours = algorithm_1("Algorithm 1 from raw text, sentiwordnet", SENTI_WORDNET)
    if not options.without_baseline:
        names = "\n".join(review.name for review in reviews)
        plain, _ = timed("The plain NLTK loop", "-m", "benchmarks.plain_nltk", feed=names)
        print(f"Tarazu is {plain / ours:.1f} times as fast, in wall time.")
    algorithm_1("The same with first senses", SENTI_WORDNET, "--senses", "first")
    algorithm_1(f"A further lexicon, {PAGERANK_SEED}", PAGERANK_SEED)
    warm()


if __name__ == "__main__":
    main()
