from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response

from annotation.batches.access import batch_for, own_seat
from annotation.exports.api import A_FILE, FileView
from annotation.offline.views import sheet_download, sheet_upload
from lexicon_app.people.access import Rule, SignedInCall


class SheetSerializer(s.Serializer):
    file = s.FileField()


class SheetOutcomeSerializer(s.Serializer):
    saved = s.IntegerField()
    unchanged = s.IntegerField()
    empty = s.IntegerField()
    problems = s.ListField(child=s.DictField(), help_text="Each with `line`, `word`, `reason`.")


class Sheet(FileView):
    rule = Rule.TAGGERS
    parser_classes = [MultiPartParser]

    @extend_schema(responses=A_FILE)
    def get(self, request: SignedInCall, batch_id: int) -> StreamingHttpResponse:
        """The caller's words as a workbook to fill in."""
        return sheet_download(batch_for(request.user, batch_id), request.user)

    @extend_schema(request=SheetSerializer, responses=SheetOutcomeSerializer)
    def post(self, request: SignedInCall, batch_id: int) -> Response:
        """Save the answers in a filled-in sheet."""
        batch = batch_for(request.user, batch_id)
        own_seat(batch, request.user)
        file = SheetSerializer().run_validation(request.data)["file"]
        return Response(SheetOutcomeSerializer(sheet_upload(batch, file, request.user)).data)
