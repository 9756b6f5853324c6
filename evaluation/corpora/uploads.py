"""A corpus that arrives through a page or the API."""

from pathlib import PurePath
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from evaluation.corpora.store import store_corpus
from lexicon_app.jobs.services import is_small, run_or_queue
from lexicon_app.models import Job, StoredFile, User
from tarazu_core.arrays.storage import fingerprint
from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus
from tarazu_core.progress import Progress


def upload_corpus(
    upload: StoredFile,
    choices: CorpusOptions,
    *,
    by: User,
    language: str,
    name: str = "",
    slug: str = "",
    credit: str = "",
) -> Corpus | Job:
    """The corpus itself if the file is small, or else the job that will store it."""
    name = name or slug or PurePath(upload.name).stem[:120]
    return run_or_queue(
        store_upload,
        now=is_small(size=upload.size),
        title=_("Add the corpus %s") % name,
        by=by,
        upload=upload,
        choices=choices,
        slug=slug or _slug_of(name),
        language=language,
        name=name,
        credit=credit,
    )


def store_upload(
    upload: StoredFile, choices: CorpusOptions, *, progress: Progress, **about: Any
) -> Corpus:
    progress(0, _("Reading the file"))
    corpus = store_corpus(
        read_corpus(upload.read(), upload.name, choices), progress=progress, **about
    )
    upload.delete()
    return corpus


def _slug_of(name: str) -> str:
    """A slug drops Urdu letters, so a name that has any is told apart by its fingerprint."""
    slug = slugify(name)[:50]
    return slug if slug and name.isascii() else f"{slug or 'corpus'}-{fingerprint(name)[:6]}"
