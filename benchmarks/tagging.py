"""Saving tags, through the requests that the tagging screen sends.

python -m benchmarks.tagging

With NLTK_DATA naming the English resources, it also tags while a WordNet generator runs.
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import time
from random import Random

from django.conf import settings

from benchmarks import lab
from benchmarks.measuring import at_once, print_hardware, seconds, show, spread, words_a_second
from tests.servers import Server, start_tarazu

BIG_IMPORT = 200_000


def disk_flush():
    """The least that a confirmed answer can take, since it is on the disk before the reply."""
    with (settings.DATA_DIR / "flush").open("wb", buffering=0) as file:
        file.write(bytes(2**20))
        for _ in range(100):
            file.seek(0)
            file.write(bytes(2**15))
            yield seconds(os.fsync, file.fileno())


def at_a_pace(people, pause, go_on):
    """Times count from when a word was due, so that a stall cannot hide the words behind it."""

    def tag(person):
        due = time.perf_counter() + Random(person.user.pk).random() * pause
        while go_on():
            time.sleep(max(0, due - time.perf_counter()))
            person.tag_next()
            yield time.perf_counter() - due
            due += pause

    return at_once(lambda person: list(tag(person)), people)


def during(name, people, *command):
    started = time.monotonic()
    with start_tarazu(os.environ, *command) as running:
        times = at_a_pace(people, 0.25, lambda: running.poll() is None)
    assert running.returncode == 0
    show(f"Eight linguists during {name} ({time.monotonic() - started:.0f} s)", spread(times))


def main():
    print_hardware()
    show("The disk's own flush", spread(list(disk_flush())))
    with Server(os.environ) as server:
        [one] = lab.linguists_at_work(server.port, lab.full_lexicon("one"), 1)
        show("One word", spread([seconds(one.tag_next) for _ in range(700)]))
        one.skip_to(20_000)
        show("The same after 20,000 answers", spread([seconds(one.tag_next) for _ in range(700)]))

        eight = lab.linguists_at_work(server.port, lab.full_lexicon("eight"), 8)
        show("Eight people at once", f"{words_a_second(eight, 6):.0f} words a second")

        fifty = lab.linguists_at_work(server.port, lab.full_lexicon("fifty"), 50, size=400)
        end = time.monotonic() + 15
        times = at_a_pace(fifty, 1, lambda: time.monotonic() < end)
        show("Fifty linguists, a word a second each", spread(times))

        words = lab.words_file(BIG_IMPORT)
        during(f"an import of {BIG_IMPORT:,}", eight, "import_lexicon", words, "--lexicon", "big")
        if "NLTK_DATA" in os.environ:
            during("a generator", eight, "generate_lexicon", "pagerank-swn", "--lexicon", "english")


if __name__ == "__main__":
    main()
