"""Tarazu's word vectors beside those of sentence-transformers, for docs/meaning.md.

PyTorch is several GB, so give it an environment of its own:

uv venv ../peer && uv pip install --python ../peer sentence-transformers
python -m benchmarks.word_vectors ../peer/bin/python
"""

import json
import subprocess
import sys

import numpy as np

from tarazu_core.languages import get_language
from tarazu_core.meaning.encoder import Encoder
from tarazu_core.meaning.examples import common_words
from tarazu_core.meaning.pretrained import MODELS
from tarazu_core.progress import unwatched

# A model that stops early is held to the mean of the word's own tokens in that layer.
PEER = """
import json, sys, torch
from sentence_transformers import SentenceTransformer

repository, revision, layers, words = json.load(sys.stdin)
model = SentenceTransformer(repository, revision=revision, device="cpu")
if layers is None:
    vectors = model.encode(words).tolist()
else:
    encoder = model[0].auto_model.encoder
    encoder.layer = encoder.layer[:layers]
    tokens = model.encode(words, output_value="token_embeddings")
    vectors = [each[1:-1].mean(0).tolist() for each in tokens]
print(json.dumps(vectors))
"""


def main(python):
    words = ["good", "اچھا", "Not Good", "بہت ہی اچھا", "naïve", "can't stand", "好看"]
    for code in ("en", "ur", "hi", "de"):
        words += common_words(get_language(code), 10_000)[::200]
    for model in MODELS:
        ours = Encoder(model.fetch(unwatched), model.layers).encode(words)
        asked = json.dumps([model.repository, model.revision, model.layers, words])
        output = subprocess.check_output([python, "-c", PEER], input=asked, text=True)
        theirs = np.array(json.loads(output))
        theirs /= np.linalg.norm(theirs, axis=1, keepdims=True)
        print(
            f"{model.name}: least cosine {np.vecdot(ours, theirs).min():.6f} on {len(words)} words"
        )
        print(f"  their cosine of “{words[0]}” and “{words[1]}”: {theirs[0] @ theirs[1]:.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
