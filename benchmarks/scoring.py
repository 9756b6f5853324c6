"""The scorer beside its peers, in texts a CPU second, on texts that do not repeat.

python -m benchmarks.scoring [english] [urdu] [roman]

Each round builds everything afresh, and the best of five counts. Tarazu handles phrases and
negation; CountVectorizer and the bare look-up handle neither.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one core, also for the transliterator's network

import benchmarks.scratch  # noqa: F401

# isort: split
import random
import sys
import time
import zipfile
from statistics import median

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from annotation.score_columns import scores_of
from benchmarks.measuring import print_hardware, show
from benchmarks.public_data import DATA, public_corpus, public_lexicon
from tarazu_core.languages import get_language
from tarazu_core.scoring.lookup import Listing, Scored
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.scorer import Scorer

OPTIONS = Options("sum", negation=True)
ROUNDS = 5
ENTRIES = 21_556


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def entries_of(slug):
    lexicon = public_lexicon(slug)
    return scores_of(lexicon.entries, OPTIONS), lexicon.language_rules


def texts_of(slug):
    return list(public_corpus(slug).texts.values_list("body", flat=True))


def compare(name, texts, scored, language):
    texts = list(dict.fromkeys(texts))
    scores = dict(zip(scored.listing.keys, scored.scores.tolist(), strict=True))
    values = np.array(list(scores.values()))
    vader = SentimentIntensityAnalyzer()
    vader.lexicon = scores

    def vectorizer():
        counter = CountVectorizer(vocabulary=list(scores))
        return lambda texts: counter.transform(texts) @ values

    def bare(texts):
        return [sum([scores.get(word, 0) for word in text.split()]) for text in texts]

    ways = {
        "Tarazu": lambda: Scorer(scored, language, OPTIONS).score,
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

    score, times = Scorer(scored, language, OPTIONS).score, []
    for text in [text for text in texts if len(text) <= 140][:5000]:
        started = time.perf_counter()
        score([text])
        times.append(time.perf_counter() - started)
    show("  one text of up to 140 characters, median", f"{1e6 * median(times):.0f} µs")


def english():
    with zipfile.ZipFile(DATA / "nltk_data/corpora/movie_reviews.zip") as archive:
        reviews = [archive.read(name) for name in archive.namelist() if name.endswith(".txt")]
    sentences = [line for review in reviews for line in review.decode().splitlines()]
    compare("Movie reviews' sentences, AFINN", sentences, *entries_of("afinn-en"))


def urdu():
    prose = (DATA / "urdu/translit/dakshina-dev-urdu.txt").read_text("utf-8").splitlines()
    texts, entries = [*texts_of("reviews"), *texts_of("tweets"), *prose], entries_of("afinn")
    compare("Urdu reviews, tweets and prose, AFINN", texts, *entries)
    compare("The same texts' halves joined anew", recombined(texts, 65_000, 0), *entries)

    language = get_language("ur")
    words = [language.key(word) for word in language.word_frequencies()][:ENTRIES]
    words[::10] = [f"{word} کرنا" for word in words[::10]]
    blank = [""] * ENTRIES
    listing = Listing(range(ENTRIES), words, words, blank, blank, [None] * ENTRIES)
    scored = Scored(listing, np.ones(ENTRIES), np.ones(ENTRIES, bool))
    show(
        f"Ready, with {ENTRIES:,} entries",
        f"{cpu_seconds(Scorer, scored, language, OPTIONS):.2f} s",
    )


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
    scorer = Scorer(*entries_of("athar"), OPTIONS)
    seconds = cpu_seconds(scorer.score, tweets)
    words = len({word for tweet in tweets for word in tweet.split()})
    show(f"A million Roman Urdu tweets, {words:,} spellings", f"{seconds:.1f} s")


if __name__ == "__main__":
    print_hardware()
    for part in (english, urdu, roman):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
