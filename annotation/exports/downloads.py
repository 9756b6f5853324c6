"""The one exporter, for a lexicon, a filtered view and a release."""

from collections.abc import Mapping, Sequence

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _

from annotation.exports.formats import FORMATS, TABLES, Format
from annotation.exports.rows import ENTRY_COLUMNS, TAG_COLUMNS, entry_rows, tag_rows
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon, User
from lexicon_app.web.downloads import download
from tarazu_core.errors import TarazuError
from tarazu_core.formats.writing import Rows


def download_entries(
    name: str, entries: EntryQuerySet, format_name: str, viewer: User
) -> StreamingHttpResponse:
    """Any selection of entries, in its order. `name` is the file's, without an ending."""
    return download_rows(name, entry_rows(entries, viewer), format_name)


def download_rows(
    name: str, rows: Rows, format_name: str, header: Sequence[str] = ENTRY_COLUMNS
) -> StreamingHttpResponse:
    """Rows frozen earlier. Another header must also have `word`, `score` and `frequency`."""
    chosen = format_among(FORMATS, format_name)
    return download(name + chosen.ending, chosen.write(header, rows))


def download_tags(lexicon: Lexicon, format_name: str, viewer: User) -> StreamingHttpResponse:
    chosen = format_among(TABLES, format_name)
    chunks = chosen.write(TAG_COLUMNS, tag_rows(lexicon, viewer))
    return download(f"{lexicon.slug}-tags{chosen.ending}", chunks)


def format_among(formats: Mapping[str, Format], name: str) -> Format:
    if name not in formats:
        raise TarazuError(_("Choose one of these formats: %s.") % ", ".join(formats))
    return formats[name]
