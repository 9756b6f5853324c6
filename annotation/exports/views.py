from typing import Any

from django.db.models import Count
from django.http import HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from annotation.blindness import has_hidden_entries, is_blind_anywhere, masked_entries
from annotation.exports.formats import TABLES, check_format, download_entries
from annotation.exports.rows import SCORES, TAG_COLUMNS, entry_rows, tag_rows, whole_lexicon
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.responses import download
from tarazu_core.errors import TarazuError


def download_choices(lexicon: Lexicon, viewer: User) -> dict[str, Any]:
    """The context of downloads.html."""
    entries = masked_entries(viewer, lexicon)
    return {
        "counts": entries.aggregate(all=Count("*"), accepted=Count("score")),
        "has_batches": lexicon.batches.exists(),
        "has_hidden": has_hidden_entries(viewer, lexicon),
        "is_blind": is_blind_anywhere(viewer),
    }


@supervisors
def export(request: SignedInRequest, slug: str) -> HttpResponse:
    """The downloads are on the Publish page."""
    return redirect("releases", slug)


@supervisors
def entries_file(request: SignedInRequest, slug: str) -> StreamingHttpResponse:
    return lexicon_download(slug, request.GET, request.user)


@supervisors
def tags_file(request: SignedInRequest, slug: str) -> StreamingHttpResponse:
    return tags_download(slug, request.GET, request.user)


def lexicon_download(slug: str, asked: QueryDict, viewer: User) -> StreamingHttpResponse:
    lexicon, scores = get_object_or_404(Lexicon, slug=slug), asked.get("scores", SCORES[0])
    if scores not in SCORES:
        raise TarazuError(_("Choose one of these for the scores: %s.") % ", ".join(SCORES))
    name = slug if scores == "accepted" else f"{slug}-all"
    rows = entry_rows(whole_lexicon(lexicon, scores, viewer))
    return download_entries(lexicon, name, rows, asked.get("format", "csv"))


def tags_download(slug: str, asked: QueryDict, viewer: User) -> StreamingHttpResponse:
    lexicon, format_name = get_object_or_404(Lexicon, slug=slug), asked.get("format", "csv")
    check_format(format_name, TABLES)
    chunks = TABLES[format_name](TAG_COLUMNS, tag_rows(lexicon, viewer))
    return download(f"{slug}-tags.{format_name}", chunks)
