"""The memory of the idle server and its worker: at the start, and after heavy work.

python -m benchmarks.memory
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import time

import psutil

from benchmarks import lab
from benchmarks.measuring import print_hardware, show
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Job
from lexicon_app.people.services import add_person
from tarazu.workers import RETIRE_SECONDS
from tarazu_core.side_process import IDLE_SECONDS
from tests.remote import signed_in
from tests.servers import Server, wait_for

ENGLISH = b"word,score\ngood,2\nbad,-2\n"


def show_memory(name, server, after):
    time.sleep(after)
    process = psutil.Process(server.process.pid)
    web = process.memory_info().rss / 1e6
    worker = sum(child.memory_info().rss for child in process.children()) / 1e6
    show(name, f"{web + worker:.0f} MB resident (server {web:.0f}, children {worker:.0f})")


def finish(reply):
    assert reply.status < 300, reply.body
    wait_for(lambda: not Job.objects.filter(state__in=["waiting", "running"]).exists(), 300)
    assert not Job.objects.exclude(state="done").exists()
    return reply


def main():
    print_hardware()
    with Server(os.environ) as server:
        show_memory("Just started", server, after=4)

        for linguist in lab.linguists_at_work(server.port, lab.full_lexicon(), 8):
            linguist.remote.get(f"/batches/{linguist.waiting[-1][0]}/tag/")
            for _ in range(50):
                linguist.tag_next()
        show_memory("After eight people have tagged", server, after=1)

        supervisor = signed_in(server.port, add_person("supervisor", "supervisor", by=None))
        create_lexicon("big", "ur", by=None)
        words = lab.words_file(200_000).read_bytes()
        finish(supervisor.upload("/api/v1/lexicons/big/imports/", "words.csv", words))
        finish(supervisor.get("/api/v1/lexicons/big/export/?scores=all"))
        show_memory("After 200,000 words in and out", server, after=RETIRE_SECONDS + 5)

        texts = lab.texts_file().read_bytes()
        finish(
            supervisor.upload("/api/v1/corpora/", "texts.csv", texts, corpus="texts", language="ur")
        )
        finish(supervisor.post("/api/v1/runs/", {"lexicon": "urdu", "corpus": "texts"}))
        finish(supervisor.get("/runs/1/impact/"))
        show_memory("After an evaluation and its pages", server, after=RETIRE_SECONDS + 5)

        create_lexicon("english", "en", by=None)
        finish(supervisor.upload("/api/v1/lexicons/english/imports/", "words.csv", ENGLISH))
        sentence = {"text": "It was a good film.", "method": "algorithm-1"}
        finish(supervisor.post("/api/v1/lexicons/english/score/", sentence))
        show_memory("While it scores English", server, after=0)
        show_memory("After that", server, after=IDLE_SECONDS + 5)


if __name__ == "__main__":
    main()
