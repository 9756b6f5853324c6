"""A corpus that arrives through a page or the API."""

from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.text import slugify
from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from evaluation.corpora.store import import_movie_reviews, store_corpus
from lexicon_app.files.services import keep_file
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Job, StoredFile, User
from tarazu_core.arrays.storage import fingerprint
from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.reading import Choices, read_corpus
from tarazu_core.formats.refusals import Unsettled, check_size
from tarazu_core.progress import Progress

QUICK_BYTES = 300_000


def upload_corpus(
    file: UploadedFile,
    choices: Choices,
    *,
    by: User,
    language: str,
    name: str = "",
    slug: str = "",
    credit: str = "",
) -> Corpus | Job:
    """The corpus itself if the file is small, or else the job that will store it."""
    check_size(file.size or 0)
    file_name = file.name or "corpus"
    name = name or slug or PurePath(file_name).stem[:120]
    slug = slug or _slug_of(name)
    about: dict[str, Any] = {"slug": slug, "language": language, "name": name, "credit": credit}
    if (file.size or 0) <= QUICK_BYTES:
        return store_corpus(read_corpus(file.read(), file_name, choices), by=by, **about)
    return start_job(
        store_in_background,
        title=_("Add the corpus %s") % name,
        by=by,
        upload=keep_file(file_name, file, by=by).pk,
        choices=asdict(choices),
        **about,
    )


def store_in_background(
    *, upload: int, choices: dict[str, str], progress: Progress, **about: Any
) -> str:
    progress(0, _("Reading the file"))
    file = StoredFile.objects.get(pk=upload)
    try:
        reading = read_corpus(file.read(), file.name, Choices(**choices))
    except Unsettled as question:
        advice = _("Add the corpus again, and answer under “If the file leaves a question open”.")
        raise TarazuError(f"{question} {advice}") from question
    corpus = store_corpus(reading, progress=progress, **about)
    file.delete()
    return corpus.get_absolute_url()


def store_movie_reviews(*, by: User, progress: Progress) -> str:
    return import_movie_reviews(by=by, progress=progress).get_absolute_url()


def _slug_of(name: str) -> str:
    """A slug drops Urdu letters, so a name that has any is told apart by its fingerprint."""
    slug = slugify(name)[:50]
    return slug if slug and name.isascii() else f"{slug or 'corpus'}-{fingerprint(name)[:6]}"
