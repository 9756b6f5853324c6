import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import IntegrityError, connection, transaction
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.blindness import has_hidden_entries, hidden_among
from annotation.exports.formats import download_entries
from annotation.exports.rows import ENTRY_COLUMNS, whole_lexicon
from annotation.models import Release, ReleaseContent
from annotation.releases.ratings import rating_rows
from annotation.releases.statement import as_a_file, write_statement
from lexicon_app.lexicons.models import variant_spellings
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import require_supervisor
from lexicon_app.validation import save_valid
from lexicon_app.web.responses import download
from tarazu_core.credits import SourceCredit
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.formats.writing import csv_chunks, jsonl_chunks
from tarazu_core.releases.card import write_card
from tarazu_core.releases.package import (
    CARD,
    DESCRIPTOR,
    ENTRIES,
    RATING_FIELDS,
    RATINGS,
    STATEMENT,
    Evaluation,
    Package,
    write_descriptor,
)
from tarazu_core.releases.rows import Released, pack
from tarazu_core.scoring.options import USUAL, Options

Measure = Callable[[Release, Sequence[Released]], Sequence[Evaluation]]


def make_release(
    lexicon: Lexicon,
    name: str,
    *,
    licence: str,
    notes: str = "",
    by: User | None,
    options: Options = USUAL,
    corrections: Mapping[str, str] | None = None,
    credits: Sequence[SourceCredit] = (),
    measure: Measure = lambda release, entries: (),
) -> Release:
    """Freeze the accepted entries. All the reading comes before the one short write.

    `evaluation.publishing.services.publish` works out the last four arguments.
    """
    require_supervisor(by)
    release = Release(lexicon=lexicon, name=name.strip(), licence=licence, notes=notes, by=by)
    release.scoring = replace(options, scores="accepted").as_json()
    release.negation = lexicon.language_rules.negation._asdict()
    release.corrections = dict(corrections or {})
    with _one_moment():
        content = _freeze(release, credits, measure)
    try:
        with transaction.atomic():
            content.release = save_valid(release)
            content.save()
    except IntegrityError:
        raise Conflict(_("This lexicon already has a release with that name.")) from None
    return release


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
        return
    # On SQLite, transaction.atomic() would take the write lock.
    how = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {how}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _freeze(release: Release, credits: Sequence[SourceCredit], measure: Measure) -> ReleaseContent:
    """Fill in the release from its lexicon."""
    lexicon, release.created_at = release.lexicon, timezone.now()
    accepted = whole_lexicon(lexicon, "accepted", None).values_list("id", *Released._fields[1:-1])
    variants = variant_spellings()
    entries = [Released._make((*row, variants.get(row[0], ()))) for row in accepted]
    if not entries:
        raise TarazuError(_("No word has an accepted score yet, so there is nothing to release."))
    csv = b"".join(csv_chunks(ENTRY_COLUMNS, _export_rows(entries)))
    release.size, release.checksum = len(entries), hashlib.sha256(csv).hexdigest()
    csv_name = f"{file_stem(release)}.csv"
    release.statement = write_statement(release, entries, csv_name, credits)
    files = {csv_name: csv, STATEMENT: as_a_file(release)}
    headwords = _export_rows(entry._replace(variants=()) for entry in entries)
    exact = ((*row, entry.variants) for row, entry in zip(headwords, entries, strict=True))
    files[ENTRIES] = b"".join(jsonl_chunks((*ENTRY_COLUMNS, "variants"), exact))
    columns = [field.name for field in RATING_FIELDS]
    if ratings := b"".join(jsonl_chunks(columns, rating_rows(lexicon, entries))):
        files[RATINGS] = ratings
    package = Package(
        stem=file_stem(release),
        title=lexicon.name,
        version=release.name,
        licence=release.licence,
        notes=release.notes,
        author=str(release.by or ""),
        created_at=release.created_at,
        size=release.size,
        ratings=ratings.count(b"\n"),
        language=release.language_rules,
        options=release.options,
        corrections=release.corrections,
        credits=credits,
        evaluations=measure(release, entries),
    )
    # The card has no checksum, since people add to it on Hugging Face.
    files |= {DESCRIPTOR: write_descriptor(package, files), CARD: write_card(package)}
    return ReleaseContent(rows=pack(entries), archive=_zipped(files))


def file_stem(release: Release) -> str:
    """A name that is safe on any system, and inside an archive."""
    return re.sub(r"[^\w.-]+", "-", f"{release.lexicon.slug}-{release.name}").strip("-.")


def _export_rows(entries: Iterable[Released]) -> Iterator[tuple[Any, ...]]:
    """As ENTRY_COLUMNS, so that every format of a lexicon is one of a release too."""
    for e in entries:
        about = e.pos, e.sense, e.score, "accepted", e.origin, e.frequency, e.gloss
        for spelling in e.spelling, *e.variants:
            yield spelling, *about, e.mean, e.sd, e.ratings or None


def download_release(release: Release, format_name: str, viewer: User) -> StreamingHttpResponse:
    """The zip with its statement or, given a format, the entries alone.

    A release cannot leave words out, so its download waits while it would break blindness.
    """
    if has_hidden_entries(viewer, release.lexicon) and hidden_among(
        viewer, (entry.entry_id for entry in release.read_entries())
    ):
        raise Conflict(
            _("This release has the scores of words in your blind sample. Finish that round first.")
        )
    if not format_name:
        return download(f"{file_stem(release)}.zip", [release.archive()])
    # A release keeps the columns that it was made with, so that its checksum still holds.
    columns = ENTRY_COLUMNS[: ENTRY_COLUMNS.index("mean") if release.version == 1 else None]
    rows = (row[: len(columns)] for row in _export_rows(release.read_entries()))
    return download_entries(release.lexicon, file_stem(release), rows, format_name, columns)


def _zipped(files: dict[str, bytes]) -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()
