"""The supervisor's pages at 21,556 and 215,560 entries: python -m benchmarks.desk [SIZE…]"""

import benchmarks.scratch  # noqa: F401

# isort: split
import gc
import sys
import time
from statistics import median

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotation.history.entries import set_retired
from annotation.models import Round, Tag
from benchmarks.desk_data import build
from benchmarks.lab import PAPERS_COUNT
from benchmarks.measuring import print_hardware
from lexicon_app.models import User
from lexicon_app.people.signin import BACKEND

REPEATS = 5
SELECTIONS = (
    *("", "q=خوش", "state=untagged", "pos=adverb&score=-2", "order=frequent", "order=strongest"),
    *("suggestion=overruled", "against={other}"),
)


def pages(lexicon, other):
    """Each page's name, address and reader, and for some what happens before each visit."""
    supervisor = User.objects.supervisors().get()
    judged = Round.objects.filter(batch__lexicon=lexicon).exclude(judged_at=None).last()
    at_work = lexicon.batches.open().last()
    new, old = lexicon.releases.all()
    urls = {
        name: reverse(name, args=[lexicon.slug])
        for name in ("lexicon", "overruled", "checks", "guidelines", "releases", "api-entries")
    }
    urls["checks of a batch"] = f"{urls['checks']}?batch={at_work.number}"
    urls["round report"] = judged.get_absolute_url()
    urls["entry"] = reverse("entry", args=[judged.sample[0]])
    urls["release"] = new.get_absolute_url()
    urls["comparison"] = f"{reverse('compare-releases', args=[new.pk])}?with={old.pk}"
    for name in ("entries", "count-entries"):
        for asked in SELECTIONS:
            query = asked.format(other=other.slug)
            urls[f"{name} {query}"] = f"{reverse(name, args=[lexicon.slug])}?{query}"
    yield from ((name, url, supervisor) for name, url in urls.items())
    hints = reverse("batch-hints", args=[at_work.pk]), at_work.linguist
    yield "hints", *hints
    common_words = iter(list(lexicon.entries.order_by("id")[1000:1100]))

    def retire_a_word():
        set_retired(next(common_words), True, by=supervisor)

    yield "hints after a word changes", *hints, retire_a_word
    yield "checks after a word changes", urls["checks"], supervisor, retire_a_word


def measure(url, reader, beforehand=lambda: None):
    client = Client(SERVER_NAME="localhost")
    client.force_login(reader, BACKEND)
    wall, cpu = [], []
    for _ in range(1 + REPEATS):
        beforehand()
        started, used = time.perf_counter(), time.process_time()
        assert client.get(url).status_code == 200, url
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (time.process_time() - used))
    beforehand()
    with CaptureQueriesContext(connection) as queries:
        client.get(url)
    return wall[0], median(wall[1:]), median(cpu[1:]), len(queries)


def report(lexicon, other):
    tags = Tag.objects.filter(batch__lexicon=lexicon).count()
    print(f"\n{lexicon.entries.count():,} entries, {tags:,} tags by simulated raters")
    print(f"{'':<40}{'first ms':>10}{'median ms':>10}{'CPU ms':>10}{'queries':>10}")
    for name, *visit in pages(lexicon, other):
        print(f"{name:<40}" + "".join(f"{figure:>10.0f}" for figure in measure(*visit)))


if __name__ == "__main__":
    gc.set_threshold(100_000)  # as tarazu.cli does for the server
    print_hardware()
    for size in map(int, sys.argv[1:] or (PAPERS_COUNT, 10 * PAPERS_COUNT)):
        call_command("flush", interactive=False)
        report(*build(size))
