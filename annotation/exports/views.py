from django.db.models import Count
from django.http import HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from annotation.blindness import is_blind_anywhere, veiled_entry_ids
from annotation.exports.downloads import download_entries, download_tags
from annotation.exports.rows import SCORES, whole_lexicon
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import SignedInRequest, supervisors
from tarazu_core.errors import TarazuError


@supervisors
def export(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    context = {
        "lexicon": lexicon,
        "counts": lexicon.entries.aggregate(all=Count("*"), accepted=Count("score")),
        "has_batches": lexicon.batches.exists(),
        "is_veiled": lexicon.entries.filter(pk__in=veiled_entry_ids(request.user)).exists(),
        "is_blind": is_blind_anywhere(request.user),
    }
    return render(request, "annotation/exports/export.html", context)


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
    return download_entries(
        name, whole_lexicon(lexicon, scores), asked.get("format", "csv"), viewer
    )


def tags_download(slug: str, asked: QueryDict, viewer: User) -> StreamingHttpResponse:
    return download_tags(get_object_or_404(Lexicon, slug=slug), asked.get("format", "csv"), viewer)
