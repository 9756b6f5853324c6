"""The main job on 21,556 Urdu words: import, batches, tags by simulated raters, the gate, export.

python -m benchmarks.loop
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import csv
import io
import os
from collections import Counter

from django.conf import settings
from django.core.management import call_command

from benchmarks import lab
from benchmarks.measuring import print_hardware, seconds, show, spread
from lexicon_app.people.services import add_person, issue_token
from tests.remote import Remote, answer
from tests.servers import Server

CARELESS_IN = 5  # in every fifth batch, the linguist's first round is mostly slips


class Rater(Remote):
    def __init__(self, port, role):
        super().__init__(
            port, {"Authorization": f"Token {issue_token(add_person(role, role, by=None))}"}
        )
        self.role, self.times = role, []

    def do_round(self, batch_id, slips):
        """Tags each word that has no score, or one that the rater would now change, and submits."""
        words = self.get(f"/api/v1/batches/{batch_id}/entries/?page_size=5000").json()["results"]
        for word in words:
            if (score := lab.simulated_score(word["id"], self.role, slips)) != word["score"]:
                self.times.append(seconds(self.save, batch_id, answer(word["id"], score)))
        return self.post(f"/api/v1/batches/{batch_id}/submit/", {}).json()["state"]

    def save(self, batch_id, given):
        assert self.tag(batch_id, given).status == 200


def play(batch, linguist, expert):
    """Yields the verdict of each round."""
    state, slips = "tagging", 0.05 if batch["number"] % CARELESS_IN else 0.6
    while state in ("tagging", "returned"):
        linguist.do_round(batch["id"], slips)
        yield (state := expert.do_round(batch["id"], 0.05))
        slips = 0.05


def main():
    print_hardware()
    words, exported = lab.words_file(), settings.DATA_DIR / "lexicon.csv"
    took = seconds(call_command, "import_lexicon", words, lexicon="urdu", stdout=io.StringIO())
    show(f"Import {lab.PAPERS_COUNT:,} words, start-up aside", f"{took:.2f} s")

    with Server(os.environ) as server:
        linguist, expert, supervisor = (
            Rater(server.port, role) for role in ("linguist", "expert", "supervisor")
        )
        people = {"linguist": "linguist", "expert": "expert"}
        took = seconds(supervisor.post, "/api/v1/lexicons/urdu/batches/", people)
        batches = supervisor.get("/api/v1/batches/").json()["results"]
        show(f"Make {len(batches)} batches", f"{took:.2f} s")
        verdicts = Counter(state for batch in batches for state in play(batch, linguist, expert))
    show("Save a tag, one request each", spread(linguist.times + expert.times))
    show("The linguist's last thousand", spread(linguist.times[-1000:]))
    show("Rounds", ", ".join(f"{count} {state}" for state, count in verdicts.items()))

    took = seconds(call_command, "export_lexicon", "urdu", output=exported, stdout=io.StringIO())
    rows = list(csv.DictReader(exported.read_text("utf-8-sig").splitlines()))
    show(f"Export {len(rows):,} accepted words, start-up aside", f"{took:.2f} s")
    assert len(rows) == lab.PAPERS_COUNT


if __name__ == "__main__":
    main()
