"""How long runs and their pages take, on 20,000 Urdu sentences and on the movie reviews.

    python -m benchmarks.evaluation

The Urdu sentences are the UCI set in Urdu script. Its lexicon has the paper's 21,556 words, with
random suggestions. A page is timed from request to response in one warm process.
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import shutil
import subprocess
import sys
import time
from random import Random

from django.conf import settings
from django.test import Client

from benchmarks.lab import urdu_words
from benchmarks.measuring import print_hardware
from benchmarks.public_data import public_corpus, public_lexicon, quietly
from evaluation.corpora.store import store_corpus
from evaluation.runs.record import record_of
from evaluation.runs.services import evaluate
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon, lexicon_named
from lexicon_app.people.services import add_person
from lexicon_app.people.signin import BACKEND
from tarazu_core.formats.candidates import Candidate
from tarazu_core.formats.corpora.reading import Written, sort_out
from tarazu_core.scoring.options import Options
from tarazu_core.transliteration import transliterate_lines


def cpu_seconds():
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def timed(title, work, *arguments, **options):
    wall, cpu = time.perf_counter(), cpu_seconds()
    result = work(*arguments, **options)
    wall, cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    print(f"  {title:<58}{1000 * wall:7.0f} ms{1000 * cpu:7.0f} CPU ms", flush=True)
    return result


def command(title, lexicon, corpus, method):
    chosen = ["--lexicon", lexicon.slug, "--corpus", corpus.slug, "--method", method]
    timed(
        f"{title}, the whole command",
        subprocess.check_output,
        [sys.executable, "-m", "tarazu", "evaluate", *chosen],
    )


def urdu_corpus():
    texts = list(public_corpus("uci").texts.all())
    lines = transliterate_lines([" ".join(text.body.split()) for text in texts])
    written = [
        Written(text.line, line, str(text.label)) for text, line in zip(texts, lines, strict=True)
    ]
    return store_corpus(sort_out(written), "urdu", "ur", by=None)


def urdu_lexicon():
    lexicon, random = create_lexicon("urdu", "ur", by=None), Random(0)
    scored = ((word, random.randint(-2, 2)) for word in urdu_words())
    words = [Candidate(word, raw=score, scaled=score, folded=score) for word, score in scored]
    store_import(lexicon, words, by=None, name="random", kind="file")
    return lexicon


def change_a_score(run):
    entry = record_of(run).scored.listing.ids[0]
    run.lexicon.entries.filter(pk=entry).update(score=2, origin="imported")
    return entry


def pages(client, run, sentence):
    def ask(url, data=None):
        response = client.post(url, data, "application/json") if data else client.get(url)
        assert response.status_code == 200, url
        return b"".join(response)

    entry, url = change_a_score(run), run.get_absolute_url()
    asked = {
        "Result page": (url,),
        "Wrong texts": (f"{url}texts/?show=wrong",),
        "One text": (f"{url}texts/7/",),
        "Words to review": (f"{url}impact/",),
        "What if, page": (f"{url}what-if/?entry={entry}&score-{entry}=-2",),
        "What if, API": (f"/api/v1{url}what-if/", [{"entry": entry, "score": -2}]),
        "One sentence, API": (
            f"/api/v1/lexicons/{run.lexicon.slug}/score/",
            {"text": sentence} | run.settings,
        ),
        "CSV of all texts": (f"{url}texts.csv",),
    }
    for title, request in asked.items():
        ask(*request)
        timed(title, ask, *request)


def urdu(client):
    corpus, lexicon = urdu_corpus(), urdu_lexicon()
    print(f"{corpus.size:,} Urdu sentences, {lexicon.entries.count():,} entries, tpw-tnw")
    command("First run", lexicon, corpus, "tpw-tnw")
    shutil.rmtree(settings.CACHE_DIR / "evaluation")
    run = timed("First run, in a worker", evaluate, lexicon, corpus, Options(), by=None)
    client.get("/evaluate/")
    change_a_score(run)
    timed("Repeat after a score changes, from the page", client.post, f"/runs/{run.pk}/again/")
    command("Repeat", lexicon, corpus, "tpw-tnw")
    pages(client, run, "یہ فلم بہت اچھی ہے")


def english(client):
    corpus, options = public_corpus("movies"), Options("algorithm-1")
    lexicon = public_lexicon("sentiwordnet")
    print(f"{corpus.size:,} movie reviews, {lexicon.entries.count():,} entries, algorithm-1")
    timed(
        "First run, with the analysis", evaluate, public_lexicon("hu-liu"), corpus, options, by=None
    )
    run = timed("A further lexicon, in a worker", evaluate, lexicon, corpus, options, by=None)
    quietly("generate_lexicon", "sentiwordnet", "--lexicon", "further")
    command("A further lexicon", lexicon_named("further"), corpus, options.method)
    pages(client, run, "The plot drags at times, but the actors are surprisingly moving.")


def main():
    print_hardware()
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(add_person("supervisor", "supervisor", by=None), BACKEND)
    urdu(client)
    english(client)


if __name__ == "__main__":
    main()
