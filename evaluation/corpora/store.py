"""Storing a corpus: in short steps under a draft, which one last step publishes."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from evaluation.corpora.findings import findings, first_copies
from evaluation.corpora.models import CORPORA, Corpus, Text
from lexicon_app.bulk import insert_rows
from lexicon_app.drafts import ABANDONED
from lexicon_app.models import Import, User
from lexicon_app.people.access import require_supervisor
from lexicon_app.validation import save_valid
from tarazu_core.arrays.flat import starts_of
from tarazu_core.arrays.storage import fingerprint
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.formats.corpora.reading import CorpusReading, Written, sort_out
from tarazu_core.labels import NAMES
from tarazu_core.languages import get_language
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.sampling import assign_folds
from tarazu_core.text.analysis import Ints

MOVIE_REVIEWS = "movie_reviews"
CHARACTERS_A_STEP = 300_000
ROW_COST = 100  # a row takes about as long to write as this many characters


class Answers(NamedTuple):
    labels: Ints
    folds: Ints


def store_corpus(
    reading: CorpusReading,
    slug: str,
    language: str,
    *,
    by: User | None,
    name: str = "",
    credit: str = "",
    progress: Progress = unwatched,
) -> Corpus:
    """Storing the same texts under the same short name again changes nothing."""
    require_supervisor(by)
    _check_slug(slug)
    rules = get_language(language)
    digest = fingerprint(rules.code, reading.texts, reading.labels)
    if stored := _already_stored(slug, digest):
        return stored
    CORPORA.discard_dead()

    progress(0.1, _("Looking for repeated texts"))
    firsts = first_copies(reading.texts, rules)
    corpus = Corpus(
        name=name or slug,
        credit=credit,
        language=rules.code,
        size=len(reading.texts),
        labels={NAMES[label]: count for label, count in sorted(Counter(reading.labels).items())},
        digest=digest,
        findings=findings(reading, firsts, rules),
        by=by,
    )
    with CORPORA.discarded_on_failure(save_valid(corpus)):
        _write_texts(corpus, reading, firsts, progress)
        return _publish(corpus, slug)


def import_movie_reviews(
    slug: str = MOVIE_REVIEWS, *, by: User | None, progress: Progress = unwatched
) -> Corpus:
    from tarazu_core.english.movie_reviews import read_movie_reviews

    reviews = enumerate(read_movie_reviews(progress), 1)
    reading = sort_out([Written(at, each.text, each.label, file=each.name) for at, each in reviews])
    name = "Movie reviews" if slug == MOVIE_REVIEWS else slug
    credit = "Bo Pang and Lillian Lee (2004), polarity dataset v2.0"
    return store_corpus(reading, slug, "en", by=by, name=name, credit=credit, progress=progress)


def delete_corpus(corpus: Corpus, *, by: User | None) -> None:
    require_supervisor(by)
    with transaction.atomic():
        if _is_in_use(corpus):
            raise Conflict(_("Runs or lexicons rest on this corpus, so it is kept."))
        Corpus.objects.filter(pk=corpus.pk).update(slug=None, touched_at=ABANDONED)
    CORPORA.discard(corpus)


def corpus_named(slug: str) -> Corpus:
    try:
        return Corpus.objects.get(slug=slug)
    except Corpus.DoesNotExist:
        known = ", ".join(map(str, Corpus.objects.values_list("slug", flat=True))) or _("none")
        raise TarazuError(
            _("There is no corpus “%(slug)s”. Corpora here: %(known)s.")
            % {"slug": slug, "known": known}
        ) from None


def answers_of(corpus: Corpus) -> Answers:
    """Each text's label and fold, by position. Do not change the arrays: they are shared."""
    return _answers(corpus.pk, corpus.digest)


@lru_cache(maxsize=8)
def _answers(corpus_id: int, digest: str) -> Answers:
    rows = Text.objects.filter(corpus=corpus_id).values_list("label", "fold")
    return Answers(*np.array(list(rows), np.int8).T.copy())


def _check_slug(slug: str) -> None:
    try:
        Corpus._meta.get_field("slug").run_validators(slug or " ")
    except ValidationError:
        raise TarazuError(
            _("A corpus's short name is up to 60 Latin letters, digits, hyphens or underscores.")
        ) from None


def _already_stored(slug: str, digest: str) -> Corpus | None:
    stored = Corpus.objects.filter(slug=slug).first()
    if stored and stored.digest != digest:
        raise _taken(slug)
    return stored


def _taken(slug: str) -> Conflict:
    return Conflict(_("Another corpus is called “%s”. Choose another name, or delete it.") % slug)


def _write_texts(
    corpus: Corpus, reading: CorpusReading, firsts: list[int], progress: Progress
) -> None:
    folds = assign_folds(np.array(reading.labels), np.array(firsts)).tolist()
    columns = ["corpus_id", "position", "line", "label", "fold", "body"]
    values = zip(reading.lines, reading.labels, folds, reading.texts, strict=True)
    rows = [(corpus.pk, position, *row) for position, row in enumerate(values)]
    steps = starts_of([len(text) + ROW_COST for text in reading.texts])[:-1] // CHARACTERS_A_STEP
    starts = np.unique(steps, return_index=True)[1].tolist()
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        progress(0.3 + 0.7 * start / len(rows), _("Storing the texts"))
        with CORPORA.short_write(corpus):
            insert_rows(Text, columns, rows[start:end])


def _publish(corpus: Corpus, slug: str) -> Corpus:
    corpus.slug = slug
    try:
        with CORPORA.short_write(corpus):
            corpus.save(update_fields=["slug"])
    except IntegrityError:
        raise _taken(slug) from None
    return corpus


def _is_in_use(corpus: Corpus) -> bool:
    # Without its texts, a later run could not tell that it is on those that were learned from.
    if Import.objects.filter(settings__corpus=corpus.slug, settings__digest=corpus.digest).exists():
        return True
    return corpus.runs.exists() or corpus.reviews.exists()
