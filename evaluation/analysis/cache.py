"""Each corpus is analysed once. The result is kept on disk, and the last few in memory."""

import numpy as np
from django.conf import settings
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from lexicon_app.jobs.services import is_small
from tarazu_core.arrays.storage import ArrayCache, Arrays, fingerprint, json_array, json_value
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.preparation import Preparation, analyse_texts, machine_spellings_of
from tarazu_core.text.analysis import Analysis, Term
from tarazu_core.transliteration import VERSION as TRANSLITERATOR

VERSION = 5  # raise it when tokens, tags, senses or matches would come out differently
KEPT_IN_MEMORY = 2

_recent: dict[tuple[str, Preparation], Analysis] = {}


def disk() -> ArrayCache:
    return ArrayCache(settings.CACHE_DIR / "evaluation", f"{VERSION}.{TRANSLITERATOR}")


def analysis_of(
    corpus: Corpus, preparation: Preparation, progress: Progress = unwatched
) -> Analysis:
    """The corpus as a lexicon meets it."""
    key = corpus.digest, preparation
    analysis = _recent.pop(key, None)
    if analysis is None or not is_analysed(corpus, preparation):
        written = _as_written(corpus, preparation, progress)
        spellings = machine_spellings(corpus, progress) if preparation.transliterates else {}
        analysis = preparation.finish(written, spellings)
    _recent[key] = analysis
    for oldest in list(_recent)[:-KEPT_IN_MEMORY]:
        _recent.pop(oldest, None)
    return analysis


def machine_spellings(corpus: Corpus, progress: Progress = unwatched) -> dict[str, str]:
    """The transliterator's Urdu for each Latin word of a corpus, as it is written there."""

    def transliterate() -> Arrays:
        written = _as_written(corpus, Preparation(corpus.language, corpus.language), progress)
        progress(0.3, _("Transliterating"))
        return {"spellings": json_array(machine_spellings_of(written.terms))}

    return json_value(disk().get_or_make(_spellings_key(corpus), transliterate)["spellings"])


def is_analysed(corpus: Corpus, preparation: Preparation) -> bool:
    spelt = not preparation.transliterates or _spellings_key(corpus) in disk()
    return spelt and _analysis_key(corpus, preparation) in disk()


def is_quick(corpus: Corpus, preparation: Preparation) -> bool:
    """Whether a request can wait for the analysis. Senses may need WordNet fetched and indexed."""
    if is_analysed(corpus, preparation):
        return True
    if preparation.senses:
        return False
    # Analysing a character takes about as long as storing a row.
    return is_small(rows=corpus.texts.aggregate(size=Sum(Length("body")))["size"])


def _analysis_key(corpus: Corpus, preparation: Preparation) -> str:
    senses = preparation.senses
    return fingerprint("analysis", corpus.digest, senses, senses and preparation.first_edition)


def _spellings_key(corpus: Corpus) -> str:
    return fingerprint("spellings", corpus.digest)


def _as_written(corpus: Corpus, preparation: Preparation, progress: Progress) -> Analysis:
    key = _analysis_key(corpus, preparation)
    if arrays := disk().get(key):
        return _unpack(arrays)
    progress(0, _("Reading the texts"))
    analysis = analyse_texts(
        list(corpus.texts.values_list("body", flat=True)), preparation, progress, settings.CACHE_DIR
    )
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
