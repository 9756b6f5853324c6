"""The real models, which are a download of 2.4 GB. Only .ci/run collects this file."""

from itertools import islice

import pytest

from tarazu_core.languages import get_language
from tarazu_core.meaning import estimating
from tarazu_core.meaning.encoder import Encoder
from tarazu_core.meaning.examples import english_examples, examples_among
from tarazu_core.meaning.pretrained import MODELS
from tarazu_core.progress import unwatched

# The cosine of "good" and "اچھا" by sentence-transformers, from benchmarks/word_vectors.py.
COSINES = [0.7753, 0.8275]


def test_the_real_models_score_urdu_and_hindi_from_english(tmp_path, monkeypatch):
    for model, cosine in zip(MODELS, COSINES, strict=True):
        good, acha = Encoder(model.fetch(unwatched), model.layers).encode(["good", "اچھا"])
        assert good @ acha == pytest.approx(cosine, abs=0.002)

    monkeypatch.setattr(estimating, "COMMON", 400)
    english = english_examples()
    few = examples_among(english.language, dict(islice(english.scores.items(), 300)))
    urdu = {"خوبصورت": 1, "خوشی": 1, "ظلم": -1, "نفرت": -1, "نہیں": 0}
    hindi = {"सुंदर": 1, "खुशी": 1, "हत्या": -1, "नफरत": -1, "नहीं": 0}
    for code, signs in ("ur", urdu), ("hi", hindi):
        estimator = estimating.Estimator(MODELS, get_language(code), few, tmp_path)
        estimator.prepare(list(signs))
        estimates = estimator.estimate(list(signs), {})
        assert {word: (e >= 0.5) - (e <= -0.5) for word, e in estimates.items()} == signs
