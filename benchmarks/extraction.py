"""`extract_words` on a simulated word/TAG corpus, from start to exit, with its peak memory.

python -m benchmarks.extraction [MILLIONS OF WORDS]
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import sys
import time
from contextlib import suppress

import numpy as np
import psutil
from django.conf import settings

from benchmarks import lab
from benchmarks.measuring import print_hardware, show
from tests.servers import start_tarazu

TAGS = ("NN", "PSP", "JJ", "NN", "VBF", "AUXA", "NN", "RB", "NNP", "CC")
VOCABULARY = 300_000


def write_corpus(path, millions):
    """Sentences of 20 words, drawn by Zipf's law."""
    words = (word.replace(" ", "") for word in lab.urdu_words(VOCABULARY))
    tokens = np.array([f"{word}/{TAGS[n % len(TAGS)]}" for n, word in enumerate(words)], object)
    shares = 1 / np.arange(1, VOCABULARY + 1)
    chance = np.random.default_rng(0)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(millions):
            drawn = chance.choice(tokens, (50_000, 20), p=shares / shares.sum())
            file.writelines(" ".join(sentence) + "\n" for sentence in drawn.tolist())


def measure(name, *arguments):
    started, peak, cpu = time.perf_counter(), 0, 0.0
    with start_tarazu(os.environ, "extract_words", *arguments) as command:
        process = psutil.Process(command.pid)
        while command.poll() is None:
            with suppress(psutil.Error):
                peak, cpu = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
            time.sleep(0.05)
    assert command.returncode == 0
    show(name, f"{time.perf_counter() - started:.1f} s ({cpu:.1f} s of CPU), {peak / 2**20:.0f} MB")


if __name__ == "__main__":
    print_hardware()
    largest, path = int(sys.argv[1]) if sys.argv[1:] else 35, settings.DATA_DIR / "corpus.txt"
    for millions in (max(1, largest // 7), largest):
        write_corpus(path, millions)
        asked = [path, "--top", lab.PAPERS_COUNT, "--lexicon"]
        measure(
            f"{millions} million words, {path.stat().st_size / 2**20:.0f} MB",
            *asked,
            f"a{millions}",
        )
    measure("The same with 500 collocations", *asked, "pairs", "--collocations", 500)
