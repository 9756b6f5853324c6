"""An estimate of the score of each word in a list."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from tarazu_core.languages import Language, get_language
from tarazu_core.meaning.examples import Examples, common_words
from tarazu_core.meaning.pretrained import Model, language_read
from tarazu_core.meaning.regression import Estimates, corrected, first_estimates
from tarazu_core.meaning.vectors import Neighbours, Vectors, WordVectors
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.scale import SCALE
from tarazu_core.transliteration.text import URDU, transliterate_mixed

COMMON = 4000  # these words decide most texts, so every model reads them
_SAMPLED = 4  # one in so many of the common words sets the scale
_GRAMMAR_SHARE = 0.003  # of running text; no polar word is this frequent


def as_read(spellings: Sequence[str], language: Language) -> list[str]:
    """Each word as the models get it: a stem without its star, and Roman Urdu in Urdu script."""
    bare = [spelling.removesuffix("*") or spelling for spelling in spellings]
    urdu = transliterate_mixed(bare) if language_read(language).code == URDU.code else {}
    return [urdu.get(word, word) for word in bare]


class Estimator:
    """The first model reads every word. Any other reads the common ones, and they are averaged."""

    def __init__(
        self, models: Sequence[Model], language: Language, examples: Examples, cache_folder: Path
    ) -> None:
        self.language, self._code = language, language_read(language).code
        self._stores = [WordVectors(model, cache_folder) for model in models]
        self._examples_code = language_read(examples.language).code
        self._examples = as_read(list(examples.scores), examples.language)
        self._scores = np.array(list(examples.scores.values()), np.float32)
        common = common_words(language_read(language), COMMON)
        self._common = set(common)
        # English sets the scale for a language that has no list of common words.
        self._usual_code = self._code if common else "en"
        self._usual = (common or common_words(get_language("en"), COMMON))[::_SAMPLED]

    def prepare(self, spellings: Sequence[str], progress: Progress = unwatched) -> None:
        """The slow step: get the vectors that `estimate` will need."""
        words, needs = as_read(spellings, self.language), []
        for store in self._stores:
            wanted = defaultdict(list, {self._examples_code: list(self._examples)})
            wanted[self._usual_code] += self._usual
            wanted[self._code] += [words[at] for at in self._read_by(store, words)]
            needs.append((store, wanted, len(store.missing(wanted))))
        done, total = 0, sum(count for _store, _wanted, count in needs) or 1
        for store, _wanted, count in needs:
            if count:
                store.model.fetch(progress)
        for store, wanted, count in needs:
            store.work_out(wanted, part_of(progress, done / total, (done + count) / total))
            done += count

    def keep_neighbours(self, spellings: Sequence[str], neighbours: Neighbours) -> None:
        store = self._stores[0]
        vectors = store.of(self._code, as_read(spellings, self.language))
        neighbours.keep(spellings, vectors, store.of(self._usual_code, self._usual))

    def estimate(
        self, spellings: Sequence[str], accepted: Mapping[str, Sequence[float]]
    ) -> dict[str, float]:
        """An estimate on −2..+2 for each spelling. Call `prepare` first.

        `accepted` has the scores of some spellings. Spellings with one match key count as one
        word, and no word's estimate depends on its own scores.
        """
        keys = [self.language.key_of_canonical(spelling) for spelling in spellings]
        given: dict[str, list[float]] = defaultdict(list)
        first: dict[str, str] = {}
        for spelling, key in zip(spellings, keys, strict=True):
            first.setdefault(key, spelling)
            if spelling in accepted:
                given[key] += accepted[spelling]
        words = as_read(list(first.values()), self.language)
        scores = np.array([fmean(given[k]) if k in given else np.nan for k in first], np.float32)
        sums, counts = np.zeros((2, len(words)))
        for store in self._stores:
            if not (places := self._read_by(store, words)):
                continue
            vectors = store.of(self._code, [words[at] for at in places])
            is_known = vectors.any(axis=1)
            sums[places] += is_known * self._estimates(store, vectors, scores[places])
            counts[places] += is_known
        means = (sums / np.maximum(counts, 1)).clip(SCALE.lowest, SCALE.highest).round(3) + 0.0
        by_key = dict(zip(first, means.tolist(), strict=True))
        grammar = _grammar(self.language) | _grammar(language_read(self.language))
        for key, word in zip(first, words, strict=True):
            if key in grammar or word in grammar:
                by_key[key] = 0.0
        return {spelling: by_key[key] for spelling, key in zip(spellings, keys, strict=True)}

    def _estimates(self, store: WordVectors, vectors: Vectors, accepted: Estimates) -> Estimates:
        examples = store.of(self._examples_code, self._examples)
        usual = store.of(self._usual_code, self._usual)
        return corrected(first_estimates(examples, self._scores, usual, vectors), vectors, accepted)

    def _read_by(self, store: WordVectors, words: Sequence[str]) -> list[int]:
        is_first = store is self._stores[0]
        return [at for at, word in enumerate(words) if is_first or word in self._common]


def _grammar(language: Language) -> set[str]:
    """The words that get 0: the models take “not” for negative, and “very” for positive."""
    shares = language.word_frequencies()
    commonest = (word for word, share in shares.items() if share > _GRAMMAR_SHARE)
    return {
        *language.function_words,
        *language.negators,
        *language.contrasts,
        *language.light_verbs,
        *map(language.key, (*language.negation.intensifiers, *commonest)),
    }
