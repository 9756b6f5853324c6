"""A BERT encoder in NumPy, which reads a folder in the layout of sentence-transformers."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]
from tokenizers import Tokenizer

from tarazu_core.arrays.cores import on_all_cores
from tarazu_core.progress import Progress, unwatched

Vectors = NDArray[np.float32]  # one row for each word or token

_MOST_TOKENS = 64  # of one entry; a longer phrase is cut
_TOKENS_AT_ONCE = 1024
_CACHE_FLOATS = 32_768  # what stays in the processor's cache between two steps
_ROWS_PER_OPENING = 1000
_BLANK_TOKENS = ("[UNK]", "<unk>", "▁")
_TOKEN_TABLE = "embeddings.word_embeddings.weight"


class Encoder:
    """With `layers`, it stops after that many and averages only the word's own tokens."""

    def __init__(self, folder: Path, layers: int | None = None) -> None:
        self._file = folder / "model.safetensors"
        self._config = json.loads((folder / "config.json").read_bytes())
        self._layers = layers or self._config["num_hidden_layers"]
        self._stops_early = layers is not None
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        used = ("embeddings.", *(f"encoder.layer.{number}." for number in range(self._layers)))
        with safe_open(self._file, "np") as file:
            self._weights: dict[str, Vectors] = {
                name: file.get_tensor(name).astype(np.float32, copy=False)
                for name in set(file.keys()) - {_TOKEN_TABLE}
                if name.startswith(used)
            }

    def encode(self, words: Sequence[str], progress: Progress = unwatched) -> Vectors:
        """A vector of length 1 for each word, or zeros if the model has none of its letters."""
        tokens = [_cut(list(self._tokenizer.encode(word).ids)) for word in words]
        blank = {self._tokenizer.token_to_id(name) for name in _BLANK_TOKENS}
        known = [at for at, ids in enumerate(tokens) if not blank.issuperset(ids[1:-1])]
        vectors = np.zeros((len(words), self._config["hidden_size"]), np.float32)
        if not known:
            return vectors
        needed = np.unique(np.concatenate(tokens))
        table = self._token_rows(needed)
        batches = list(_batches(known, list(map(len, tokens))))

        def work(batch: list[int]) -> Vectors:
            return self._forward(table[needed.searchsorted([tokens[at] for at in batch])])

        # Each core takes whole batches, which also shares out the steps that are no products.
        with threadpool_limits(1):
            for number, part in enumerate(on_all_cores(work, batches)):
                vectors[batches[number]] = part / np.linalg.norm(part, axis=1, keepdims=True)
                progress(number / len(batches), "Working out what the words mean")
        return vectors

    def _token_rows(self, ids: NDArray[np.int64]) -> Vectors:
        """The table is most of the model. Closing its file frees the pages that were read."""
        rows = []
        for start in range(0, len(ids), _ROWS_PER_OPENING):
            with safe_open(self._file, "np") as file:
                table = file.get_slice(_TOKEN_TABLE)
                rows += [table[at : at + 1] for at in ids[start:][:_ROWS_PER_OPENING].tolist()]
        return np.concatenate(rows, dtype=np.float32)

    def _forward(self, embedded: Vectors) -> Vectors:
        words, length, width = embedded.shape
        embedded += self._weights["embeddings.position_embeddings.weight"][:length]
        embedded += self._weights["embeddings.token_type_embeddings.weight"][0]
        state = self._normalise(embedded.reshape(-1, width), "embeddings")
        for number in range(self._layers):
            layer = f"encoder.layer.{number}"
            heard = self._attend(state, layer, words)
            if self._stops_early and number == self._layers - 1:
                state, heard = (
                    rows.reshape(words, length, width)[:, 1:-1].reshape(-1, width)
                    for rows in (state, heard)
                )
            state = self._add(state, heard, f"{layer}.attention.output")
            wide = _gelu(self._linear(state, f"{layer}.intermediate.dense"))
            state = self._add(state, wide, f"{layer}.output")
        return state.reshape(words, -1, width).mean(axis=1)

    def _attend(self, state: Vectors, layer: str, words: int) -> Vectors:
        heads = self._config["num_attention_heads"]
        query, key, value = (
            self._linear(state, f"{layer}.attention.self.{name}")
            .reshape(words, len(state) // words, heads, -1)
            .swapaxes(1, 2)
            for name in ("query", "key", "value")
        )
        shares = query @ key.swapaxes(2, 3)
        shares *= query.shape[-1] ** -0.5
        shares = np.exp(shares - shares.max(axis=-1, keepdims=True))
        shares /= shares.sum(axis=-1, keepdims=True)
        return (shares @ value).swapaxes(1, 2).reshape(state.shape)

    def _add(self, state: Vectors, update: Vectors, name: str) -> Vectors:
        state += self._linear(update, f"{name}.dense")
        return self._normalise(state, name)

    def _linear(self, rows: Vectors, name: str) -> Vectors:
        result = rows @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _normalise(self, rows: Vectors, name: str) -> Vectors:
        rows -= rows.mean(axis=1, keepdims=True)
        variance = np.vecdot(rows, rows)[:, None] / rows.shape[1]
        rows *= (variance + self._config["layer_norm_eps"]) ** -0.5
        rows *= self._weights[f"{name}.LayerNorm.weight"]
        rows += self._weights[f"{name}.LayerNorm.bias"]
        return rows


def _cut(ids: list[int]) -> list[int]:
    return ids[:-1][: _MOST_TOKENS - 1] + ids[-1:]


def _batches(places: list[int], lengths: list[int]) -> Iterator[list[int]]:
    """The places of words with equally many tokens, so that nothing is padded."""
    by_length = sorted(places, key=lengths.__getitem__)
    for length, group in groupby(by_length, lengths.__getitem__):
        alike, size = list(group), _TOKENS_AT_ONCE // length
        yield from (alike[start : start + size] for start in range(0, len(alike), size))


def _gelu(rows: Vectors) -> Vectors:
    """In place, by the usual tanh formula: it is within 0.0005, and far faster than erf."""
    step = max(1, _CACHE_FLOATS // rows.shape[1])
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        gate = block * block
        gate *= -0.0713548163
        gate -= 1.5957691216
        gate *= block
        with np.errstate(over="ignore"):
            np.exp(gate, out=gate)
        gate += 1
        block /= gate
    return rows
