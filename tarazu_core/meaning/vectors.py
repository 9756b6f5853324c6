"""Words' vectors, worked out once and then read from a cache."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tarazu_core.arrays.storage import ArrayCache, fingerprint, json_array, json_value
from tarazu_core.errors import TarazuError
from tarazu_core.meaning.pretrained import Model
from tarazu_core.progress import Progress, part_of

Vectors = NDArray[np.float32]
_ROWS_AT_ONCE = 256  # they stay in the processor's cache


class WordVectors:
    """One model's vectors. The cache has a file for each language."""

    def __init__(self, model: Model, cache_folder: Path) -> None:
        self.model, self._cache = model, _cache_in(cache_folder)
        self._places: dict[str, dict[str, int]] = {}
        self._vectors: dict[str, NDArray[np.float16]] = {}

    def missing(self, words: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
        """Of these words by language, the languages and words that have no vector yet."""
        for language in words.keys() - self._places.keys():
            self._places[language] = {}
            if kept := self._cache.get(self._key(language)):
                self._places[language] = {w: at for at, w in enumerate(json_value(kept["words"]))}
                self._vectors[language] = kept["vectors"]
        return [
            (language, word)
            for language, some in words.items()
            for word in dict.fromkeys(some)
            if word not in self._places[language]
        ]

    def work_out(self, words: Mapping[str, Sequence[str]], progress: Progress) -> None:
        if not (missing := self.missing(words)):
            return
        vectors = self._encode([word for _language, word in missing], progress).astype(np.float16)
        for language in {language for language, _word in missing}:
            places = self._places[language]
            rows = [at for at, (its, _word) in enumerate(missing) if its == language]
            places.update({missing[at][1]: place for place, at in enumerate(rows, len(places))})
            before = self._vectors.get(language, vectors[:0])
            self._vectors[language] = np.concatenate([before, vectors[rows]])
            listed, key = json_array(list(places)), self._key(language)
            self._cache.put(key, {"words": listed, "vectors": self._vectors[language]})

    def of(self, language: str, words: Sequence[str]) -> Vectors:
        """Call `work_out` first."""
        places = self._places[language]
        return self._vectors[language][[places[word] for word in words]].astype(np.float32)

    def _encode(self, words: list[str], progress: Progress) -> Vectors:
        from tarazu_core.meaning.encoder import Encoder  # cached words need none of its libraries

        folder = self.model.fetch(progress)
        try:
            encoder = Encoder(folder, self.model.layers)
        except MemoryError:
            raise
        except Exception as failure:  # safetensors and tokenizers have no common error
            raise TarazuError(
                f"The model in {folder} cannot be read ({failure}). Copy or download it afresh."
            ) from failure
        return encoder.encode(words, part_of(progress, 0.02, 1))

    def _key(self, language: str) -> str:
        model = self.model
        return fingerprint(model.revision, model.layers, str(model.folder), language)


class Neighbours:
    """A list of words that can be searched by meaning, quickly and without the model."""

    def __init__(self, cache_folder: Path, name: object) -> None:
        self._cache, self._key = _cache_in(cache_folder), fingerprint("neighbours", name)

    def keep(self, words: Sequence[str], vectors: Vectors, usual: Vectors) -> None:
        """What the `usual` words share is taken out. A byte for each number is enough."""
        is_known = vectors.any(axis=1, keepdims=True)
        own = vectors - usual.mean(axis=0)
        own *= is_known * 400 / (np.linalg.norm(own, axis=1, keepdims=True) + 1e-9)
        small = np.rint(own.clip(-127, 127, out=own), out=own).astype(np.int8)
        self._cache.put(self._key, {"words": json_array(list(words)), "vectors": small})

    def nearest(self, seeds: Sequence[str], most: int) -> list[str] | None:
        """The other words that resemble the seeds, nearest first. None if a seed is not kept."""
        if not (kept := self._cache.get(self._key)):
            return None
        words, vectors = json_value(kept["words"]), kept["vectors"]
        if not set(seeds).issubset(words):
            return None
        places = [words.index(seed) for seed in seeds]
        middle = vectors[places].mean(axis=0, dtype=np.float32)
        starts = range(0, len(words), _ROWS_AT_ONCE)
        nearness = np.concatenate([vectors[at : at + _ROWS_AT_ONCE] @ middle for at in starts])
        nearness[places] = 0
        order = np.argsort(-nearness)[: min(most, np.count_nonzero(nearness > 0))]
        return [words[at] for at in order.tolist()]


def _cache_in(folder: Path) -> ArrayCache:
    return ArrayCache(folder / "vectors", "1")
