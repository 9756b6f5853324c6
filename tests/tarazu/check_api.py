"""Schemathesis against a server of our own. It takes minutes, so pytest runs it only when named."""

import json
import subprocess

from annotation.batches.decisions import reassign
from annotation.models import Batch, SeatRole
from lexicon_app.people.services import issue_token
from tests.tour import furnish


def test_schemathesis_finds_no_server_error(
    server, lexicon, linguist, expert, supervisor, tmp_path
):
    known = furnish(lexicon, linguist, expert, supervisor)
    batch = Batch.objects.get(pk=known["batch_id"])
    reassign(
        batch, SeatRole.LINGUIST, supervisor, by=supervisor, reason="One token for every route"
    )
    # With the real ids in the addresses, what is made up reaches past the first 404.
    known["corpus_slug"] = "roman"  # which has corrections too
    ids = "\n".join(f'"path.{name}" = {json.dumps(value)}' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{ids}\n")
    command = [
        *("uvx", "schemathesis", "run", f"{server.url}/api/v1/schema/"),
        *("--header", f"Authorization: Token {issue_token(supervisor)}"),
        *("--checks", "not_a_server_error,response_schema_conformance"),
        *("--phases", "coverage,fuzzing", "--max-examples", "60", "--request-timeout", "120"),
    ]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
