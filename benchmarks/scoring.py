"""`tarazu.load(…).score` beside its peers, in texts a CPU second, on texts that do not repeat.

python -m benchmarks.scoring [english] [urdu] [roman]

Each round builds everything afresh, and the best of five counts. Tarazu handles phrases and
negation; CountVectorizer and the bare look-up handle neither.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core, also for the transliterator's network

import benchmarks.scratch  # noqa: F401

# isort: split
import random
import subprocess
import sys
import time
import zipfile
from statistics import median

import numpy as np
from django.conf import settings
from sklearn.feature_extraction.text import CountVectorizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import tarazu
from annotation.scores import OfferedScore, set_scores
from benchmarks.measuring import print_hardware, show
from benchmarks.public_data import DATA, public_corpus, public_lexicon
from evaluation.publishing.services import publish
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Origin
from tarazu_core.formats.candidates import Candidate
from tarazu_core.languages import get_language

ROUNDS = 5
ENTRIES = 21_556
COLD_START = """
import sys, time, tarazu
lexicon = tarazu.load(sys.argv[1])
print(time.process_time())
lexicon.score("اچھا")
print(time.process_time())
"""


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def released(lexicon):
    """The path of a release of the lexicon, with its suggestions accepted."""
    rows = lexicon.entries.with_suggestion(folded="folded").values_list("id", "folded")
    set_scores([OfferedScore(pk, score, Origin.IMPORTED) for pk, score in rows])
    path = settings.DATA_DIR / f"{lexicon.slug}.zip"
    path.write_bytes(publish(lexicon, "1", licence="none", by=None).archive())
    return path


def loaded(path):
    lexicon = tarazu.load(path)
    lexicon.score([])  # builds its scorer, which has still met no word
    return lexicon


def texts_of(slug):
    return list(public_corpus(slug).texts.values_list("body", flat=True))


def compare(name, texts, path):
    texts = list(dict.fromkeys(texts))
    scores = dict(tarazu.load(path).entries[["word", "score"]].values.tolist())
    values = np.array(list(scores.values()))
    vader = SentimentIntensityAnalyzer()
    vader.lexicon = scores

    def vectorizer():
        counter = CountVectorizer(vocabulary=list(scores))
        return lambda texts: counter.transform(texts) @ values

    def bare(texts):
        return [sum([scores.get(word, 0) for word in text.split()]) for text in texts]

    ways = {
        "Tarazu": lambda: loaded(path).score,
        "CountVectorizer": vectorizer,
        "split() and a dictionary": lambda: bare,
    }
    rounds = [[cpu_seconds(build(), texts) for build in ways.values()] for _ in range(ROUNDS)]
    best = dict(zip(ways, np.min(rounds, axis=0), strict=True))
    best["VADER"] = cpu_seconds(list, map(vader.polarity_scores, texts))
    print(f"{name}: {len(texts):,} texts, {len(scores):,} entries")
    for way, seconds in best.items():
        show(
            f"  {way}",
            f"{len(texts) / seconds:>9,.0f}  ({seconds / best['Tarazu']:.1f} × the time)",
        )

    score, times = loaded(path).score, []
    for text in [text for text in texts if len(text) <= 140][:5000]:
        started = time.perf_counter()
        score(text)
        times.append(time.perf_counter() - started)
    show("  one text of up to 140 characters, median", f"{1e6 * median(times):.0f} µs")


def english():
    with zipfile.ZipFile(DATA / "nltk_data/corpora/movie_reviews.zip") as archive:
        reviews = [archive.read(name) for name in archive.namelist() if name.endswith(".txt")]
    sentences = [line for review in reviews for line in review.decode().splitlines()]
    compare("Movie reviews' sentences, AFINN", sentences, released(public_lexicon("afinn-en")))


def urdu():
    prose = (DATA / "urdu/translit/dakshina-dev-urdu.txt").read_text("utf-8").splitlines()
    texts, path = (
        [*texts_of("reviews"), *texts_of("tweets"), *prose],
        released(public_lexicon("afinn")),
    )
    compare("Urdu reviews, tweets and prose, AFINN", texts, path)
    compare("The same texts' halves joined anew", recombined(texts, 65_000, 0), path)

    language = get_language("ur")
    words = list(language.word_frequencies())[:ENTRIES]
    words[::10] = [f"{word} کرنا" for word in words[::10]]
    lexicon = create_lexicon("full", "ur", by=None)
    candidates = [Candidate(word, raw=1, scaled=1, folded=1) for word in words]
    store_import(lexicon, candidates, by=None, name="words", kind="file")
    command = [sys.executable, "-c", COLD_START, released(lexicon)]
    runs = [list(map(float, subprocess.check_output(command).split())) for _ in range(3)]
    load, first = np.min(runs, axis=0)
    show(f"A new process loads {lexicon.entries.count():,} entries", f"{load:.2f} s")
    show("  and has its first DataFrame, importing pandas too", f"{first:.2f} s")


def recombined(texts, size, misspelt):
    """Distinct texts made of two halves. The share `misspelt` of them has a word spelt anew."""
    chance, made = random.Random(0), {}
    split = [words for text in texts if 1 < len(words := text.split()) <= 50]
    while len(made) < size:
        first, second = chance.choices(split, k=2)
        words = first[: len(first) // 2] + second[len(second) // 2 :]
        if chance.random() < misspelt:
            word = words[at := chance.randrange(len(words))]
            cut = chance.randrange(len(word))
            words[at] = word[:cut] + chance.choice("aeiouhy") + word[cut + chance.randrange(2) :]
        made[" ".join(words)] = None
    return list(made)


def roman():
    tweets = recombined(texts_of("uci"), 1_000_000, 0.1)
    lexicon = loaded(released(public_lexicon("athar")))
    seconds = cpu_seconds(lexicon.score, tweets)
    words = len({word for tweet in tweets for word in tweet.split()})
    show(f"A million Roman Urdu tweets, {words:,} spellings", f"{seconds:.1f} s")


if __name__ == "__main__":
    print_hardware()
    for part in (english, urdu, roman):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
