from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView
from rest_framework.response import Response

from annotation.exports.api import A_FILE, FileView
from annotation.models import Release
from annotation.releases.services import download_release
from evaluation.publishing.services import publish
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.api import IdField


class ReleaseSerializer(s.ModelSerializer):
    runs = s.ListField(
        child=IdField(), required=False, write_only=True, help_text="The evaluations to report."
    )
    keep_source_licences = s.BooleanField(
        default=False, write_only=True, help_text="If the licence allows more than a source's."
    )
    download = s.HyperlinkedIdentityField("api-release-file", lookup_url_kwarg="release_id")

    class Meta:
        model = Release
        read_only_fields = ["id", "size", "checksum", "scoring", "created_at"]
        fields = [
            *("name", "licence", "notes", "runs", "keep_source_licences", "download"),
            *read_only_fields,
        ]


class Releases(ListAPIView):
    rule = Rule.SUPERVISORS
    serializer_class = ReleaseSerializer
    queryset = Release.objects.defer("statement")

    def filter_queryset(self, queryset: QuerySet[Release]) -> QuerySet[Release]:  # type: ignore[override]
        return queryset.filter(lexicon=get_object_or_404(Lexicon, slug=self.kwargs["slug"]))

    @extend_schema(responses={201: ReleaseSerializer})
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Make a release. `download` is the address of its zip."""
        lexicon = get_object_or_404(Lexicon, slug=slug)
        asked = ReleaseSerializer().run_validation(request.data)
        return Response(self.get_serializer(publish(lexicon, **asked, by=request.user)).data, 201)


class ReleaseFile(FileView):
    @extend_schema(responses=A_FILE)
    def get(self, request: SignedInCall, release_id: int) -> StreamingHttpResponse:
        """The release's zip."""
        return download_release(get_object_or_404(Release, pk=release_id), "", request.user)
