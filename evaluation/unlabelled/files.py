"""Scoring a whole file. Its own columns come back, with three more beside them."""

import io
from collections.abc import Iterator
from pathlib import PurePath

from django.utils.translation import gettext as _

from annotation.blindness import hidden_among
from annotation.models import Release
from evaluation.unlabelled.models import ScoredFile
from evaluation.unlabelled.scoring import scorer_of
from lexicon_app.files.services import keep_file
from lexicon_app.models import Lexicon, StoredFile, User
from tarazu_core.errors import NotAllowed, TarazuError
from tarazu_core.formats.corpora.columns import text_column
from tarazu_core.formats.corpora.reading import Choices
from tarazu_core.formats.decoding import decode, detect_encoding
from tarazu_core.formats.refusals import check_extent, check_size
from tarazu_core.formats.tables import Row, Table, read_table
from tarazu_core.formats.writing import csv_chunks
from tarazu_core.labels import NAMES
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.scoring.explaining import matched_words
from tarazu_core.scoring.options import Options


def score_file(
    lexicon: Lexicon,
    data: bytes,
    name: str,
    options: Options,
    choices: Choices,
    *,
    by: User | None,
    release: Release | None = None,
    language: str = "",
    progress: Progress = unwatched,
) -> Iterator[bytes]:
    table = _read(data, name, choices)
    column = text_column(table, choices.text_column)
    if overfull := next((row for row in table.rows if len(row.cells) > table.width), None):
        raise TarazuError(
            _("Line %d has more cells than the others. Put its text in quotation marks.")
            % overfull.line
        )
    texts = [row.cells[column] for row in table.rows]
    scorer = scorer_of(lexicon, options, by=by, release=release, language=language)
    found = scorer.match(texts, progress)
    if hidden_among(by, found.used.listing.ids):
        raise NotAllowed(
            _("Words of your open sample would be left out. Score the file once it is judged.")
        )
    words = matched_words(found.matches, found.used, options.method)
    header = table.header or [
        f"column {at + 1}" if at != column else "text" for at in range(table.width)
    ]
    results = zip(table.rows, found.labels.tolist(), found.totals.tolist(), strict=True)
    rows = (
        (*row.cells, NAMES[label], total, words(at)) if texts[at] else (*row.cells, "", None, "")
        for at, (row, label, total) in enumerate(results)
    )
    return csv_chunks([*header, "predicted", "predicted_score", "words"], rows)


def score_upload(
    lexicon: Lexicon,
    upload: StoredFile,
    options: Options,
    choices: Choices,
    *,
    release: Release | None,
    by: User,
    progress: Progress,
) -> None:
    scoring = part_of(progress, 0, 0.9)
    chunks = score_file(
        lexicon,
        upload.read(),
        upload.name,
        options,
        choices,
        by=by,
        release=release,
        progress=scoring,
    )
    progress(0.9, _("Writing the file"))
    name = f"{PurePath(upload.name).stem}-scored.csv"
    result = keep_file(name, io.BytesIO(b"".join(chunks)), by=by)
    ScoredFile.objects.create(file=result, lexicon=lexicon)


def _read(data: bytes, name: str, choices: Choices) -> Table:
    """A .txt file is one text a line, whatever commas the texts hold."""
    if not name.lower().endswith(".txt") or choices.text_column:
        return read_table(data, name, choices.encoding or None, sheet=choices.sheet or None)
    check_size(len(data))
    lines = decode(data, choices.encoding or detect_encoding(data)).rstrip().split("\n")
    check_extent(len(lines))
    if not any(lines):
        raise TarazuError(_("The file is empty."))
    return Table(None, [Row(number, [line.strip()]) for number, line in enumerate(lines, 1)], 1)
