"""The English resources in the shapes that the algorithms take, each built once."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import nltk
import numpy as np
from scipy.sparse import csr_array

from tarazu_core.arrays.storage import ArrayCache, Arrays, fingerprint, json_array, json_value
from tarazu_core.english.glosses import Glosses, index_glosses
from tarazu_core.english.lemmas import Lemmatiser
from tarazu_core.english.pagerank import DefinitionGraph, link_definitions
from tarazu_core.english.resources import SPLITTER, STOP_WORDS, TAGGER, WORDNET, Resource, require
from tarazu_core.english.tagger import Tagger, convert_tagger
from tarazu_core.english.tokens import load_splitter
from tarazu_core.english.wordnet import WordNet, parse_wordnet

T = TypeVar("T")

FORMAT = 2  # raise it when a cached index changes its layout or its meaning
_SPARSE_PARTS = ("data", "indices", "indptr")


class Indexes:
    """Each index is built on first use. With a cache folder, later processes read it from there."""

    def __init__(self, cache_folder: Path | None) -> None:
        self.cache = ArrayCache(cache_folder / "english", str(FORMAT)) if cache_folder else None

    @cached_property
    def wordnet(self) -> WordNet:
        return self._cached(WordNet, [WORDNET], lambda: parse_wordnet(WORDNET.read))

    @cached_property
    def tagger(self) -> Tagger:
        return self._cached(Tagger, [TAGGER], lambda: convert_tagger(nltk.tag.PerceptronTagger()))

    @cached_property
    def splitter(self) -> Any:
        require([SPLITTER])
        return load_splitter()

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        require([STOP_WORDS])
        return Lemmatiser(self.wordnet, frozenset(STOP_WORDS.read().split()))

    @cached_property
    def glosses(self) -> Glosses:
        return self._cached(
            Glosses,
            [WORDNET, STOP_WORDS],
            lambda: index_glosses(self.wordnet, self.lemmatiser.stop_words),
        )

    @cached_property
    def definition_graph(self) -> DefinitionGraph:
        return self._cached(
            DefinitionGraph,
            [WORDNET, STOP_WORDS, TAGGER],
            lambda: link_definitions(self.tagger, self.lemmatiser),
        )

    def _cached(self, kind: type[T], sources: Sequence[Resource], build: Callable[[], T]) -> T:
        """`kind` is a dataclass of arrays, sparse matrices and anything that JSON holds."""
        require(sources)
        key = fingerprint(kind.__name__, [source.size() for source in sources])
        if self.cache and (arrays := self.cache.get(key)):
            return kind(**_unpack(arrays))
        built = build()
        if self.cache:
            self.cache.put(key, _pack(vars(built)))
        return built


def load_indexes(cache_folder: Path | None = None) -> Indexes:
    """The same indexes for as long as NLTK looks for its data in the same places."""
    return _indexes(cache_folder, tuple(nltk.data.path))


@lru_cache(maxsize=1)
def _indexes(cache_folder: Path | None, data_folders: tuple[str, ...]) -> Indexes:
    return Indexes(cache_folder)


def _pack(fields: dict[str, Any]) -> Arrays:
    plain: dict[str, Any] = {"shapes": {}, "arrays": []}
    arrays: dict[str, Any] = {}
    for name, value in fields.items():
        if isinstance(value, csr_array):
            plain["shapes"][name] = value.shape
            arrays |= {f"{name}.{part}": getattr(value, part) for part in _SPARSE_PARTS}
        elif isinstance(value, np.ndarray):
            plain["arrays"].append(name)
            arrays[name] = value
        else:
            plain[name] = value
    return arrays | {"plain": json_array(plain)}


def _unpack(arrays: Arrays) -> dict[str, Any]:
    fields = json_value(arrays["plain"])
    for name, shape in fields.pop("shapes").items():
        parts = tuple(arrays[f"{name}.{part}"] for part in _SPARSE_PARTS)
        fields[name] = csr_array(parts, shape=tuple(shape))
    whole = {name: arrays[name] for name in fields.pop("arrays")}
    return fields | whole
