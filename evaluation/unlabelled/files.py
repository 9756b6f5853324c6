"""Scoring a whole file. Its own rows and cells come back, with three more columns beside them."""

import tempfile
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any

from django.utils.translation import gettext as _

from annotation.blindness import hidden_among
from annotation.models import Release
from evaluation.unlabelled.models import ScoredFile
from evaluation.unlabelled.scoring import scorer_of
from lexicon_app.files.services import keep_file
from lexicon_app.jobs.services import run_or_queue
from lexicon_app.models import Job, Lexicon, StoredFile, User
from tarazu_core.errors import NotAllowed
from tarazu_core.formats.corpora.reading import CorpusOptions
from tarazu_core.formats.roundtrip.reading import Record, TextFile, open_texts
from tarazu_core.formats.roundtrip.writing import write_back
from tarazu_core.labels import NAMES
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.explaining import matched_words
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.scorer import Scorer

ADDED_COLUMNS = ("predicted", "predicted_score", "words")
CHARACTERS_A_PART = 500_000
CELL_COST = 20  # a cell takes about the memory of this many characters


def score_file(
    scorer: Scorer,
    file: TextFile,
    format_name: str,
    out: IO[bytes],
    *,
    by: User | None,
    progress: Progress = unwatched,
) -> None:
    """After a refusal, `out` holds part of the result and must be thrown away."""
    write_back(file, ADDED_COLUMNS, _scored(scorer, file, by, progress), format_name, out)


def _scored(
    scorer: Scorer, file: TextFile, by: User | None, progress: Progress
) -> Iterator[tuple[Record, tuple[Any, ...]]]:
    done = 0
    for part in _parts(file):
        progress(done / file.size, _("Scoring the texts"))
        found = scorer.match([record.text for record in part])
        if hidden_among(by, found.used.listing.ids):
            raise NotAllowed(
                _("Words of your open sample would be left out. Score the file once it is judged.")
            )
        words = matched_words(found.matches, found.used, scorer.options.method)
        results = zip(part, found.labels.tolist(), found.totals.tolist(), strict=True)
        for at, (record, label, total) in enumerate(results):
            yield record, (NAMES[label], total, words(at)) if record.text.strip() else (None,) * 3
        done += len(part)


def _parts(file: TextFile) -> Iterator[list[Record]]:
    part, size = [], 0
    for record in file.records():
        part.append(record)
        others = sum(len(cell) for cell in record.cells if isinstance(cell, str))
        size += max(others, len(record.written)) + CELL_COST * len(record.cells)
        if size > CHARACTERS_A_PART:
            yield part
            part, size = [], 0
    if part:
        yield part


def start_scoring(
    lexicon: Lexicon, upload: StoredFile, *, now: bool, by: User, **arguments: Any
) -> ScoredFile | Job:
    title = _("Score %(file)s with %(lexicon)s") % {"file": upload.name, "lexicon": lexicon}
    return run_or_queue(
        score_upload, now=now, title=title, by=by, lexicon=lexicon, upload=upload, **arguments
    )


def score_upload(
    lexicon: Lexicon,
    upload: StoredFile,
    options: Options,
    choices: CorpusOptions,
    *,
    release: Release | None,
    by: User,
    progress: Progress,
    format_name: str = "",
    language: str = "",
) -> ScoredFile:
    """Without `format_name`, the result has the format that came in."""
    progress(0, _("Reading the file"))
    scorer = scorer_of(lexicon, options, by=by, release=release, language=language)
    file = open_texts(upload.open, upload.name, choices)
    format_name = format_name or file.format
    with tempfile.TemporaryFile() as out:
        score_file(scorer, file, format_name, out, by=by, progress=progress)
        out.seek(0)
        result = keep_file(f"{PurePath(upload.name).stem}-scored.{format_name}", out, by=by)
    return ScoredFile.objects.create(file=result, lexicon=lexicon, column=file.column[:100])
