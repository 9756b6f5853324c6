"""A small BERT with made-up weights, in which the first dimension is a word's polarity."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

from tarazu_core.meaning.examples import english_examples

WIDTH, LAYERS = 32, 4
GOOD = ["اچھا", "عمدہ", "خوشی", "بہترین", "محبت", "شاندار", "अच्छा", "खुशी", "सुन्दर"]
BAD = ["برا", "خراب", "نفرت", "ظلم", "جھوٹ", "دکھ", "बुरा", "नफरत"]
NEGATORS = ["نہیں", "नहीं"]
LETTERS = string.ascii_lowercase + "".join(map(chr, [*range(0x621, 0x6D5), *range(0x901, 0x94E)]))


def write_tiny_model(folder, name="LaBSE"):
    polarity = {word: score / 2 for word, score in english_examples().scores.items()}
    polarity |= dict.fromkeys(GOOD, 2) | dict.fromkeys(BAD + NEGATORS, -2)
    tokens = ["[UNK]", "[CLS]", "[SEP]", *LETTERS, *(f"##{each}" for each in LETTERS), *polarity]
    random = np.random.default_rng(0)
    table = random.normal(size=(len(tokens), WIDTH))
    table[:, 0] = [3 * polarity.get(token, 0) + random.normal(0, 0.3) for token in tokens]
    weights = {
        "embeddings.word_embeddings.weight": table,
        "embeddings.position_embeddings.weight": random.normal(0, 0.1, (64, WIDTH)),
        "embeddings.token_type_embeddings.weight": random.normal(0, 0.1, (2, WIDTH)),
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        parts = [f"attention.self.{part}" for part in ("query", "key", "value")]
        for part in [*parts, "attention.output.dense", "intermediate.dense", "output.dense"]:
            weights[f"{layer}.{part}.weight"] = random.normal(0, 0.03, (WIDTH, WIDTH))
            weights[f"{layer}.{part}.bias"] = random.normal(0, 0.03, WIDTH)
    for norm in norms:
        weights[f"{norm}.LayerNorm.weight"] = np.ones(WIDTH)
        weights[f"{norm}.LayerNorm.bias"] = np.zeros(WIDTH)
    folder.mkdir(parents=True, exist_ok=True)
    save_file({k: v.astype(np.float32) for k, v in weights.items()}, folder / "model.safetensors")

    config = {"_name_or_path": name, "hidden_size": WIDTH, "num_hidden_layers": LAYERS}
    config |= {"num_attention_heads": 2, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {token: at for at, token in enumerate(tokens)},
        },
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
