"""A Tarazu with a database of its own, used only as people use it: by commands and over HTTP."""

import json
from itertools import islice, product

from tests.remote import Remote
from tests.servers import tarazu, wait_for

LEXICON = "/api/v1/lexicons/urdu"


def word_list(count, skip=0):
    """Rows of 220 bytes, so that 5,000 are enough for an import to become a job."""
    words = islice(product("بپجچسشفکگلم", repeat=5), skip, skip + count)
    return "\n".join(["word,gloss", *(f"{''.join(w)},{'a gloss ' * 26}" for w in words)]).encode()


class Installation:
    """It starts with one supervisor, and a lexicon of 50 words."""

    def __init__(self, environment, folder):
        self.environment = environment
        made = tarazu(environment, "add_user", "sole", "--role", "supervisor", "--json", check=True)
        self.person = json.loads(made.stdout)
        (folder / "words.csv").write_bytes(word_list(50))
        tarazu(environment, "import_lexicon", folder / "words.csv", "--lexicon", "urdu", check=True)

    def at(self, server):
        return Caller(server.port, {"Authorization": f"Token {self.person['token']}"})


class Caller(Remote):
    def new_batch(self):
        """Its id and its entries."""
        [batch] = self.post(f"{LEXICON}/batches/", {"linguist": "sole"}).json()["batches"]
        return batch["id"], list(self.scores_in(batch["id"]))

    def scores_in(self, batch_id):
        words = self.get(f"/api/v1/batches/{batch_id}/entries/").json()["results"]
        return {word["id"]: word["score"] for word in words}

    def start_import(self, count, skip=50):
        reply = self.upload(f"{LEXICON}/imports/", "more.csv", word_list(count, skip))
        assert reply.status == 202, reply.body
        return reply.json()["id"]

    def end_of(self, job_id):
        def ended():
            job = self.get(f"/api/v1/jobs/{job_id}/").json()
            return job["state"] not in ("waiting", "running") and job

        return wait_for(ended, 120)

    def count_words(self):
        return len(self.get(f"{LEXICON}/export/?scores=all").body.splitlines()) - 1
