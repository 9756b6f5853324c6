import os
import subprocess
import sys

import pytest

from tarazu_core.drafts import draft_of, write_file
from tarazu_core.errors import TarazuError
from tests.needs import ROOT

WRITER = """
import pathlib, sys
from tarazu_core.drafts import draft_of
with draft_of(pathlib.Path(sys.argv[1])) as file:
    file.write(b"half")
    print(flush=True)
    input()
"""


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_write_that_fails_leaves_the_earlier_file_and_no_draft(tmp_path):
    def full_disk():
        yield b"half"
        raise OSError(28, "No space left on device")

    write_file(tmp_path / "words.csv", [b"earlier"])
    with pytest.raises(TarazuError, match="cannot be written: No space"):
        write_file(tmp_path / "words.csv", full_disk())
    assert names_in(tmp_path) == ["words.csv"]
    assert (tmp_path / "words.csv").read_bytes() == b"earlier"


def test_the_next_write_clears_a_killed_writers_draft_but_not_a_living_ones(tmp_path):
    command, pipe = [sys.executable, "-c", WRITER, tmp_path / "killed"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=ROOT) as writer:
        writer.stdout.readline()
        drafts = names_in(tmp_path)
        write_file(tmp_path / "other", [b"whole"])
        assert drafts and names_in(tmp_path) == [*drafts, "other"]
        writer.kill()
    write_file(tmp_path / "other", [b"whole"])
    assert names_in(tmp_path) == ["other"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes and devices")
def test_modes_links_and_devices_stay_what_they_are(tmp_path):
    secret, link = tmp_path / "secret", tmp_path / "link"
    with draft_of(secret, private=True) as file:
        file.write(b"first")
    link.symlink_to(secret)
    write_file(link, [b"second"])
    assert link.is_symlink()
    assert (secret.read_bytes(), secret.stat().st_mode & 0o777) == (b"second", 0o600)

    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_file(tmp_path / "pipe", [b"through"])
    assert os.read(reader, 99) == b"through"
    os.close(reader)
