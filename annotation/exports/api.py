from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.views import APIView

from annotation.exports.formats import FORMATS, TABLES
from annotation.exports.rows import SCORES
from annotation.exports.views import lexicon_download, tags_download
from lexicon_app.people.access import Rule, SignedInCall

A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}


class AnyFormat(DefaultContentNegotiation):
    """`?format=` and `Accept` are about the file. A refusal is JSON whatever they say."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class FileView(APIView):
    rule = Rule.SUPERVISORS
    content_negotiation_class = AnyFormat


class LexiconExport(FileView):
    @extend_schema(
        parameters=[
            OpenApiParameter("format", enum=list(FORMATS), default="csv"),
            OpenApiParameter("scores", enum=SCORES, default=SCORES[0]),
        ],
        responses=A_FILE,
    )
    def get(self, request: SignedInCall, slug: str) -> StreamingHttpResponse:
        """The lexicon as a file."""
        return lexicon_download(slug, request.query_params, request.user)


class TagsExport(FileView):
    @extend_schema(
        parameters=[OpenApiParameter("format", enum=list(TABLES), default="csv")], responses=A_FILE
    )
    def get(self, request: SignedInCall, slug: str) -> StreamingHttpResponse:
        """Every tag that the caller may see, as a file."""
        return tags_download(slug, request.query_params, request.user)
