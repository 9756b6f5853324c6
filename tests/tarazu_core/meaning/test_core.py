import os
import subprocess
import sys
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarazu_core.languages import get_language
from tarazu_core.meaning.examples import english_examples
from tarazu_core.meaning.pretrained import LABSE, MINILM, models_for
from tarazu_core.meaning.regression import corrected, first_estimates
from tarazu_core.meaning.vectors import WordVectors
from tarazu_core.progress import unwatched
from tests.tiny_model import write_tiny_model


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(2, 40))
def test_an_accepted_word_gets_the_estimate_of_a_fit_without_it(seed, size):
    random = np.random.default_rng(seed)
    words, first = random.normal(size=(size, 8)).astype("f"), random.normal(size=size).astype("f")
    accepted = random.integers(-2, 3, size).astype("f")
    with_it = corrected(first, words, accepted)[0]
    accepted[0] = np.nan
    assert with_it == pytest.approx(corrected(first, words, accepted)[0], abs=1e-3)


def test_a_word_is_not_positive_for_being_far_from_the_negative_ones():
    random = np.random.default_rng(0)
    examples, common = random.normal(size=(2, 600, 2)).astype("f")
    scores = (examples[:, 0] > 1).astype("f") - (examples[:, 1] > 1)
    words = np.array([[2, 0], [0, 2], [0, -2], [-2, 0]], "f")
    assert np.sign(first_estimates(examples, scores, common, words).round()).tolist() == [
        1,
        -1,
        0,
        0,
    ]


def test_the_neutral_examples_are_as_rare_as_the_polar_ones():
    examples = english_examples()
    ranks = {word: rank for rank, word in enumerate(examples.language.word_frequencies())}
    rare = [score for word, score in examples.scores.items() if ranks.get(word, 0) > 10_000]
    assert 0.25 < rare.count(0) / len(rare) < 0.75


def test_a_vector_is_worked_out_once_whatever_words_come_with_it(tmp_path):
    model = LABSE._replace(folder=write_tiny_model(tmp_path / "model"))
    words = ["کتاب", "اچھا", "بہت " * 90, "قلم", "🦩"]
    together, apart = WordVectors(model, tmp_path / "one"), WordVectors(model, tmp_path / "two")
    together.work_out({"ur": words}, unwatched)
    for word in reversed(words):
        apart.work_out({"ur": [word]}, unwatched)
    (model.folder / "model.safetensors").unlink()
    later = WordVectors(model, tmp_path / "two")
    later.work_out({"ur": words}, unwatched)
    assert later.of("ur", words) == pytest.approx(together.of("ur", words), abs=1e-3)
    assert np.linalg.norm(later.of("ur", words), axis=1) == pytest.approx([1, 1, 1, 1, 0], abs=1e-3)


def test_only_the_models_that_know_both_languages_are_used():
    english, hindi, punjabi = map(get_language, ("en", "hi", "pa"))
    assert models_for([hindi, english]) == [LABSE, MINILM]
    assert models_for([hindi, punjabi]) == [LABSE]


class Hub(BaseHTTPRequestHandler):
    """It serves every file but the weights."""

    def do_HEAD(self):
        self.send_response(404 if "safetensors" in self.path else 200)
        self.send_header("X-Repo-Commit", MINILM.revision)
        self.send_header("ETag", sha256(self.path.encode()).hexdigest())
        self.send_header("Content-Length", 4_800_000)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(bytes(4_800_000))

    def log_message(self, *arguments):
        pass


def test_a_download_shows_its_size_and_progress_and_a_failure_says_what_to_do(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        own = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_CACHE": str(tmp_path)}
        own |= {"HF_HUB_OFFLINE": "0", "NO_PROXY": "127.0.0.1"}
        code = "from tarazu_core.meaning.pretrained import MINILM; MINILM.fetch(print)"
        done = subprocess.run(
            [sys.executable, "-c", code], env=os.environ | own, capture_output=True, text=True
        )
        hub.shutdown()
    assert done.stdout.startswith("0 Downloading") and "(480 MB)" in done.stdout
    assert "0.01 Downloading" in done.stdout
    assert "could not be downloaded" in done.stderr and "TARAZU_MODELS" in done.stderr
