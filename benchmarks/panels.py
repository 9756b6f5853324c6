"""VADER's ratings as simulated raters, three to a word, and then a lexicon of 21,556 words.

python -m benchmarks.panels VADER_LEXICON.txt

Times are CPU seconds.
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import sys
import time
from itertools import cycle, islice
from pathlib import Path

from annotation.people.aside import set_aside
from benchmarks.lab import PAPERS_COUNT
from benchmarks.measuring import show
from lexicon_app.models import Lexicon, User
from tests.vader_panel import differences, read_ratings, replay


def timed(name, work, *arguments, **options):
    started = time.process_time()
    work(*arguments, **options)
    show(name, f"{time.process_time() - started:.2f} s")


def main():
    ratings = read_ratings(Path(sys.argv[1]))
    lead, sent = replay(ratings, size=500)
    gaps, found, counted = differences(lead, sent)
    show("Batches accepted", f"{counted.batch.nunique()} of {sent.batch.nunique()}")
    show("Largest gaps to pandas and krippendorff", gaps)
    show("Reliability", found)

    repeated = islice(cycle(ratings.values()), PAPERS_COUNT)
    lead, sent = replay({f"word {n}": each for n, each in enumerate(repeated)}, 5000, "large")
    timed("Reliability of 21,556 words", lead.get, "/api/v1/lexicons/large/reliability/")
    lexicon = Lexicon.objects.get(slug="large")
    rater, by = (User.objects.get(username=f"large-{name}") for name in (0, "lead"))
    timed("Setting a rater aside", set_aside, lexicon, rater, True, by=by, reason="To time it")


if __name__ == "__main__":
    main()
