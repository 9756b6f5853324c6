"""What all API routes share: access rules, paging and the shape of a refusal."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.fields import IntegerField
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from lexicon_app.web.refusals import LARGEST_ID, status_of
from tarazu_core.errors import TarazuError
from tarazu_core.formats.refusals import Unsettled


class IdField(IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)


class JSONParser(parsers.JSONParser):
    def parse(self, stream: Any, media_type: Any = None, parser_context: Any = None) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(parser_context["request"].headers["Content-Length"]) > limit:
            raise ParseError(_("A request may hold at most %d MB.") % (limit // 2**20))
        try:
            return super().parse(stream, media_type, parser_context | {"encoding": "utf-8"})
        except RecursionError:
            raise ParseError(_("The JSON is nested too deeply.")) from None


class Pages(CursorPagination):
    """Paged by position, so a page is as quick at the end and skips nothing while people work."""

    ordering = "id"
    page_size = 500
    page_size_query_param = "page_size"
    max_page_size = 5000

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        position = str(cursor.position or 0) if cursor else "0"
        if not (position.isdecimal() and len(position) < len(str(LARGEST_ID))):
            raise NotFound(self.invalid_cursor_message)
        return cursor


def refuse(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # it imports this module by setting

    if isinstance(error, Unsettled):
        return Response({"detail": str(error), "option": error.option.replace("-", "_")}, 400)
    if isinstance(error, TarazuError):
        return Response({"detail": str(error)}, status=status_of(error))
    return exception_handler(error, context)
