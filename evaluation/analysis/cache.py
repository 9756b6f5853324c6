"""Each corpus is analysed once. The result is kept on disk, and the last few in memory."""

import numpy as np
from django.conf import settings
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from evaluation.analysis.recipe import Recipe, analyse_texts, machine_spellings_of
from evaluation.analysis.structure import Analysis, Term
from evaluation.corpora.models import Corpus
from evaluation.transliteration import VERSION as TRANSLITERATOR
from lexicon_app.arrays.storage import ArrayCache, Arrays, fingerprint, json_array, json_value
from lexicon_app.progress import Progress, unwatched

VERSION = 2  # raise it when tokens, tags, senses or matches would come out differently
KEPT_IN_MEMORY = 2
QUICK_CHARACTERS = 50_000

_recent: dict[tuple[str, Recipe], Analysis] = {}


def disk() -> ArrayCache:
    return ArrayCache(settings.CACHE_DIR / "evaluation", f"{VERSION}.{TRANSLITERATOR}")


def analysis_of(corpus: Corpus, recipe: Recipe, progress: Progress = unwatched) -> Analysis:
    """The corpus as a lexicon meets it."""
    key = corpus.digest, recipe
    analysis = _recent.pop(key, None)
    if analysis is None or not is_analysed(corpus, recipe):
        written = _as_written(corpus, recipe, progress)
        spellings = machine_spellings(corpus, progress) if recipe.transliterates else {}
        analysis = recipe.finish(written, spellings)
    _recent[key] = analysis
    for oldest in list(_recent)[:-KEPT_IN_MEMORY]:
        _recent.pop(oldest, None)
    return analysis


def machine_spellings(corpus: Corpus, progress: Progress = unwatched) -> dict[str, str]:
    """The transliterator's Urdu for each word of a Roman Urdu corpus, as it is written there."""

    def transliterate() -> Arrays:
        written = _as_written(corpus, Recipe(corpus.language, corpus.language), progress)
        progress(0.3, _("Transliterating"))
        return {"spellings": json_array(machine_spellings_of(written))}

    return json_value(disk().kept(_spellings_key(corpus), transliterate)["spellings"])


def is_analysed(corpus: Corpus, recipe: Recipe) -> bool:
    spelt = not recipe.transliterates or _spellings_key(corpus) in disk()
    return spelt and _analysis_key(corpus, recipe) in disk()


def is_quick(corpus: Corpus, recipe: Recipe) -> bool:
    """Whether a request can wait for the analysis. Senses may need WordNet fetched and indexed."""
    if is_analysed(corpus, recipe):
        return True
    if recipe.senses:
        return False
    return corpus.texts.aggregate(size=Sum(Length("body")))["size"] <= QUICK_CHARACTERS


def _analysis_key(corpus: Corpus, recipe: Recipe) -> str:
    return fingerprint("analysis", corpus.digest, recipe.senses)


def _spellings_key(corpus: Corpus) -> str:
    return fingerprint("spellings", corpus.digest)


def _as_written(corpus: Corpus, recipe: Recipe, progress: Progress) -> Analysis:
    key = _analysis_key(corpus, recipe)
    if arrays := disk().get(key):
        return _unpack(arrays)
    progress(0, _("Reading the texts"))
    analysis = analyse_texts(list(corpus.texts.values_list("body", flat=True)), recipe, progress)
    disk().put(key, _pack(analysis))
    return analysis


def _pack(analysis: Analysis) -> Arrays:
    return {
        "terms": json_array(list(zip(*analysis.terms, strict=True))),
        "tokens": analysis.tokens.astype(np.int32),
        "sentence_starts": analysis.sentence_starts,
        "text_starts": analysis.text_starts,
    }


def _unpack(arrays: Arrays) -> Analysis:
    terms = list(map(Term._make, zip(*json_value(arrays["terms"]), strict=True)))
    return Analysis(terms, arrays["tokens"], arrays["sentence_starts"], arrays["text_starts"])
