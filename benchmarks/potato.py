"""Potato, the annotation tool, on loopback and driven as its own two pages drive it."""

import json
import subprocess

from tests.remote import Remote
from tests.servers import free_port, wait_for

LABEL = "+1"
CONFIGURATION = {
    "annotation_task_name": "Words",
    "task_dir": ".",
    "output_annotation_dir": "answers",
    "data_files": ["words.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "user_config": {"allow_all_users": True, "users": []},
    "pocket": {"enabled": True},
    "annotation_schemes": [
        {
            "annotation_type": "radio",
            "name": "score",
            "description": "Score",
            "labels": ["-2", "-1", "0", "+1", "+2"],
            "sequential_key_binding": True,
        }
    ],
}


class Potato:
    def __init__(self, programs, folder, words):
        self.programs, self.folder, self.port = programs, folder, free_port()
        folder.mkdir()
        rows = (json.dumps({"id": str(n), "text": word}) for n, word in enumerate(words))
        (folder / "words.jsonl").write_text("\n".join(rows))
        (folder / "config.yaml").write_text(json.dumps(CONFIGURATION))

    def _run(self, program, *arguments):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([self.programs / program, *arguments], cwd=self.folder, **quiet)

    def start(self):
        """Potato has no import apart from this: it reads the words as it starts."""
        listening = ("--host", "127.0.0.1", "--port", str(self.port))
        self.process = self._run("potato", "start", "config.yaml", *listening)
        wait_for(self._answers, 300)

    def _answers(self):
        assert self.process.poll() is None, "Potato did not start"
        try:
            return Remote(self.port).get("/")
        except OSError:
            return None

    def stop(self):
        self.process.kill()
        self.process.wait()

    def enter(self, name, path="/register"):
        """Signing up takes seconds, since Potato then assigns the person every word."""
        remote = Remote(self.port)
        reply = remote.post_form(path, {"email": name, "pass": "for the benchmark"})
        remote.headers["Cookie"] = reply.headers["Set-Cookie"].split(";")[0]
        remote.get("/annotate")
        return remote

    def give_answers(self, name, count):
        """While it is stopped. Sending so many would take hours."""
        path = self.folder / "answers" / name / "user_state.json"
        state = json.loads(path.read_text())
        given = [[{"schema": "score", "name": LABEL}, LABEL]]
        answered = state["instance_id_ordering"][:count]
        state["instance_id_to_label_to_value"] = dict.fromkeys(answered, given)
        state["current_instance_index"] = count
        path.write_text(json.dumps(state))

    def export(self):
        options = ("--config", "config.yaml", "--format", "csv", "--output", "exported")
        assert self._run("python", "-m", "potato.export", *options).wait() == 0

    def count_exported(self):
        return (
            max(len(path.read_bytes().splitlines()) for path in self.folder.glob("exported/*.csv"))
            - 1
        )


class AtThePhone:
    """The phone page saves with one request, and fetches its words 25 at a time."""

    def __init__(self, remote, first):
        self.remote, self.next = remote, first

    def save(self):
        given = {"annotations": {f"score:{LABEL}": LABEL}, "span_annotations": []}
        reply = self.remote.post("/updateinstance", {"instance_id": str(self.next), **given})
        assert reply.json()["status"] == "success"
        self.next += 1

    def tag_next(self):
        if self.next % 25 == 0:
            self.remote.get("/pocket/api/batch").json()
        self.save()


class AtTheDesk(AtThePhone):
    """The main page saves, moves on, and loads itself again."""

    def tag_next(self):
        move = {"action": "next_instance", "instance_id": str(self.next)}
        self.save()
        assert self.remote.post("/annotate", move).status == 200
        assert self.remote.get("/annotate").status == 200
