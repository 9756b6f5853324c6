"""Importing a lexicon file, for the page, the API and the command alike."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from annotation.blindness import has_hidden_entries
from intake.imports.drafts import is_importing
from intake.imports.store import store_import
from lexicon_app.jobs.services import is_small, run_or_queue
from lexicon_app.models import Import, Job, Lexicon, StoredFile, User
from tarazu_core.credits import SourceCredit
from tarazu_core.errors import TarazuError
from tarazu_core.formats.lexicons.notes import notes_on
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.formats.lexicons.reading import read_file
from tarazu_core.progress import Progress, part_of, unwatched


def import_file(
    lexicon: Lexicon,
    data: bytes,
    name: str,
    options: LexiconOptions,
    *,
    accept: bool,
    by: User | None,
    progress: Progress = unwatched,
    credit: str = "",
    licence: str = "",
) -> Import:
    progress(0, _("Reading the file"))
    reading = read_file(data, name, options)
    if accept and all(word.folded is None for word in reading.candidates):
        raise TarazuError(_("The file has no scores to accept. Give its score column or polarity."))
    settings = {option: value for option, value in asdict(options).items() if value}
    if reading.scale:
        settings["scale"] = str(reading.scale)
    return store_import(
        lexicon,
        reading.candidates,
        by=by,
        name=name,
        kind="file",
        settings=settings | {"accept": accept},
        progress=part_of(progress, 0.3, 1),
        accept=accept,
        rejected=reading.rejected,
        notes=notes_on(reading, lexicon.language_rules),
        credits=[SourceCredit(name, credit, licence)] if credit or licence else [],
    )


def start_import(
    lexicon: Lexicon,
    upload: StoredFile,
    options: LexiconOptions,
    *,
    accept: bool,
    by: User,
    **about: str,
) -> Import | Job:
    """Import a small file now, and a large one in the background. `about` is its credit."""
    return run_or_queue(
        import_upload,
        now=is_small(size=upload.size) and not is_importing(lexicon),
        title=_("Importing %s") % upload.name,
        by=by,
        lexicon=lexicon,
        upload=upload,
        options=options,
        accept=accept,
        **about,
    )


def import_upload(
    lexicon: Lexicon, upload: StoredFile, options: LexiconOptions, **given: Any
) -> Import:
    return import_file(lexicon, upload.read(), upload.name, options, **given)


def report_for(source: Import, viewer: User) -> dict[str, Any]:
    """A supervisor who is tagging a blind sample gets it without the file's own cells."""
    report = source.report()
    if has_hidden_entries(viewer, source.lexicon):
        report["conflicts"] = [conflict | {"scores": []} for conflict in report["conflicts"]]
        report["rejected"] = [row | {"cells": []} for row in report["rejected"]]
        report["notes"] = [_("The file's scores are hidden while you tag a blind sample.")]
    return report
