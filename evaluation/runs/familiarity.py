"""Whether a lexicon has met a corpus's texts already, which flatters its accuracy on them."""

from collections.abc import Iterable, Iterator
from copy import copy
from datetime import datetime
from typing import Any

import numpy as np
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from annotation.models import Batch, Release, ScoreChange
from evaluation.analysis.cache import disk
from evaluation.corpora.models import Corpus
from evaluation.corpora.store import answers_of
from evaluation.runs.models import Review, learnings_of
from lexicon_app.models import Import, Lexicon
from tarazu_core.arrays.storage import Arrays, fingerprint
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.sampling import held_out
from tarazu_core.text.analysis import Ints, Mask
from tarazu_core.text.words import wording

ABSENT = -1
COPY = "copy"  # the kind of import that fills a copy of a lexicon
_LEAST_SHARED = 0.05  # unrelated corpora share a few texts such as "ok" by chance


def learning_from(
    lexicon: Lexicon, corpus: Corpus, options: Options, release: Release | None = None
) -> Import | None:
    """The latest learning from these texts, if the scores owe anything to it."""
    learnings = list(_learnings(lexicon))
    if learnings and (release or options.scores == "accepted"):
        # No suggestion is used, but whoever gave a score afterwards was shown one.
        changes = ScoreChange.objects.filter(entry__lexicon=lexicon)
        changes = changes.filter(at__lte=release.created_at) if release else changes
        last = changes.aggregate(last=Max("at"))["last"]
        learnings = [each for each in learnings if _came_before(each, last)]
    for learning in learnings:
        if folds_in(learning.settings["digest"], corpus) is not None:
            return learning
    return None


def reviewed_on(lexicon: Lexicon, corpus: Corpus, release: Release | None = None) -> list[str]:
    """The digests of the corpora with these texts on which an accepted batch was chosen."""
    return [each for each in _reviews(lexicon, release) if folds_in(each, corpus) is not None]


def texts_met_by(lexicon: Lexicon) -> dict[str, Any]:
    """What a copy keeps in its import's settings, so that its runs warn as the original's do."""
    learnings = list(_learnings(lexicon))
    kept = ("corpus", "digest", "held_out")
    return {
        "learnings": [{name: each.settings[name] for name in kept} for each in learnings],
        "reviewed_on": _reviews(lexicon),
    }


def _reviews(lexicon: Lexicon, release: Release | None = None) -> list[str]:
    reviews = Review.objects.filter(batch__lexicon=lexicon, batch__state=Batch.State.ACCEPTED)
    if release:
        reviews = reviews.filter(batch__closed_at__lte=release.created_at)
    digests = set(reviews.values_list("corpus__digest", flat=True))
    return sorted(digests.union(*(c.settings.get("reviewed_on", ()) for c in _copies(lexicon))))


def _copies(lexicon: Lexicon) -> QuerySet[Import]:
    return lexicon.imports.filter(kind=COPY).published().defer("details")


def _learnings(lexicon: Lexicon) -> Iterator[Import]:
    """Newest first. The import that made a copy stands for each learning of the original."""
    yield from learnings_of(lexicon).defer("details")
    for source in _copies(lexicon):
        for settings in source.settings.get("learnings", ()):
            learning = copy(source)
            learning.settings = settings | {"accept": source.settings["accept"]}
            yield learning


def _came_before(learning: Import, last_score: datetime | None) -> bool:
    if learning.kind == COPY and learning.settings["accept"]:
        return True
    return bool(last_score and learning.published_at and learning.published_at <= last_score)


def unseen_texts(corpus: Corpus, digests: Iterable[str]) -> Mask:
    """The texts that had no part in choosing words on any of those corpora."""
    unseen = np.ones(corpus.size, bool)
    for digest in digests:
        if (folds := folds_in(digest, corpus)) is not None:
            unseen &= held_out(folds) | (folds == ABSENT)
    return unseen


def warnings(
    lexicon: Lexicon, corpus: Corpus, options: Options, release: Release | None
) -> list[str]:
    if learning_from(lexicon, corpus, options, release):
        return [
            _("This lexicon was learned from these texts, so its accuracy on them flatters it.")
        ]
    if reviewed_on(lexicon, corpus, release):
        return [_("Words were chosen for review on these texts, except for those held out.")]
    return []


def folds_in(digest: str, corpus: Corpus) -> Ints | None:
    """Each text's fold in the corpus with this digest, or ABSENT. None if they hardly overlap."""
    if digest == corpus.digest:
        return answers_of(corpus).folds
    other = Corpus.objects.filter(digest=digest, language=corpus.language).first()
    if other is None:
        return None
    key = fingerprint("overlap", digest, corpus.digest)
    folds = disk().get_or_make(key, lambda: _look_up(corpus, other))["folds"]
    return folds if np.mean(folds != ABSENT) >= _LEAST_SHARED else None


def _look_up(corpus: Corpus, other: Corpus) -> Arrays:
    rules = corpus.language_rules
    known = {wording(body, rules): fold for body, fold in other.texts.values_list("body", "fold")}
    bodies = corpus.texts.values_list("body", flat=True)
    return {"folds": np.array([known.get(wording(body, rules), ABSENT) for body in bodies])}
