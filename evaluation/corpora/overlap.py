"""Which texts of one corpus are also in another, as when a file is mended and added again."""

import numpy as np

from evaluation.analysis.cache import disk
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import answers_of
from tarazu_core.arrays.storage import Arrays, fingerprint
from tarazu_core.text.analysis import Ints
from tarazu_core.text.words import wording

ABSENT = -1
_LEAST_SHARED = 0.05  # unrelated corpora share a few texts such as "ok" by chance


def folds_in(digest: str, corpus: Corpus) -> Ints | None:
    """Each text's fold in the corpus with this digest, or ABSENT. None if they hardly overlap."""
    if digest == corpus.digest:
        return answers_of(corpus).folds
    other = Corpus.objects.filter(digest=digest, language=corpus.language).first()
    if other is None:
        return None
    key = fingerprint("overlap", digest, corpus.digest)
    folds = disk().kept(key, lambda: _look_up(corpus, other))["folds"]
    return folds if np.mean(folds != ABSENT) >= _LEAST_SHARED else None


def _look_up(corpus: Corpus, other: Corpus) -> Arrays:
    rules = corpus.language_rules
    known = {wording(body, rules): fold for body, fold in other.texts.values_list("body", "fold")}
    bodies = corpus.texts.values_list("body", flat=True)
    return {"folds": np.array([known.get(wording(body, rules), ABSENT) for body in bodies])}
