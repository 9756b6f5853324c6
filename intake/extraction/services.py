from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from intake.imports.store import store_import
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Import, Job, Lexicon, StoredFile, User
from tarazu_core.extraction.corpus import CorpusFile
from tarazu_core.extraction.extracting import extract
from tarazu_core.extraction.frequent import CREDIT, frequent_words
from tarazu_core.progress import Progress, part_of, unwatched


def add_frequent_words(
    lexicon: Lexicon, top: int, *, by: User | None, progress: Progress = unwatched
) -> Import:
    progress(0, _("Choosing the words"))
    words = frequent_words(lexicon.language_rules, top)
    notes = [_("Function words, numbers and words in other scripts were left out."), _(CREDIT)]
    if len(words) < top:
        notes.append(_("The list has only %d such words.") % len(words))
    return store_import(
        lexicon,
        words,
        by=by,
        name=f"wordfreq ({len(words):,})",
        kind="wordfreq",
        settings={"top": top},
        progress=part_of(progress, 0.5, 1),
        notes=notes,
    )


def start_frequent_words(lexicon: Lexicon, top: int, *, by: User) -> Job:
    title = _("Adding the most frequent words")
    return start_job(add_frequent_words, title=title, by=by, lexicon=lexicon, top=top)


def extract_words(
    lexicon: Lexicon,
    files: Sequence[CorpusFile],
    *,
    by: User | None,
    progress: Progress,
    **settings: Any,
) -> Import:
    found = extract(files, lexicon.language_rules, progress=part_of(progress, 0, 0.85), **settings)
    return store_import(
        lexicon,
        found.candidates,
        by=by,
        name=", ".join(file.name for file in files),
        kind="corpus",
        settings=settings,
        progress=part_of(progress, 0.85, 1),
        notes=found.notes,
    )


def start_extraction(
    lexicon: Lexicon, *, by: User, corpus: Sequence[UploadedFile], **settings: Any
) -> Job:
    return start_job(
        extract_uploads,
        title=_("Extracting words for %s") % lexicon,
        by=by,
        lexicon=lexicon,
        uploads=[keep_upload(file, by=by) for file in corpus],
        **settings,
    )


def extract_uploads(
    lexicon: Lexicon,
    uploads: list[StoredFile],
    *,
    by: User,
    progress: Progress,
    encoding: str,
    **settings: Any,
) -> Import:
    files = [CorpusFile(upload.name, upload.size, upload.open, encoding) for upload in uploads]
    return extract_words(lexicon, files, by=by, progress=progress, **settings)
