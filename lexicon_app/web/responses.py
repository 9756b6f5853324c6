"""Two things that many views answer with: a download, and one page of a long list."""

from collections.abc import Iterable
from mimetypes import guess_type
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

DOWNLOAD = "download"  # in the query of a page, it names the table to send instead
# Python asks the system for these, and Windows answers that a CSV is an Excel workbook.
_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl", "tex": "text/x-tex"}


def download(name: str, chunks: Iterable[bytes]) -> StreamingHttpResponse:
    """A file for the browser to save. The name may hold anything that a user typed."""
    name = "".join(letter if letter.isprintable() else " " for letter in name)
    kind = _TYPES.get(name.rpartition(".")[2]) or guess_type(name)[0] or "application/octet-stream"
    response = StreamingHttpResponse(chunks, content_type=kind)
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


def page_of(request: HttpRequest, rows: Any, size: int = 50, *, downloads: bool = False) -> Page:
    """The page that `?page=` asks for, for components/pager.html. A download has all the rows."""
    if downloads and DOWNLOAD in request.GET:
        size = max(len(rows), 1)
    return Paginator(rows, size).get_page(request.GET.get("page"))
