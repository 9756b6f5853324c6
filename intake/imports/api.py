from dataclasses import asdict

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from intake.imports import services
from intake.imports.sources import prefer, sources_of
from intake.imports.undo import start_undo
from intake.imports.views import published_import
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.models import Job, Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from tarazu_core.formats.lexicons.options import TWO_COLUMNS, LexiconOptions
from tarazu_core.formats.lexicons.preview import preview_of
from tarazu_core.formats.refusals import check_size

_COLUMN = "A name, a number from 1, or `none`."


class FileSerializer(s.Serializer):
    file = s.FileField()
    word_column = s.CharField(default="", help_text=_COLUMN)
    score_column = s.CharField(default="", help_text=_COLUMN)
    pos_column = s.CharField(default="", help_text=_COLUMN)
    frequency_column = s.CharField(default="", help_text=_COLUMN)
    positive_column = s.CharField(default="", help_text="If positive and negative have one each.")
    negative_column = s.CharField(default="")
    two_columns = s.ChoiceField(TWO_COLUMNS, required=False, help_text="What those two hold.")
    labels = s.CharField(default="", help_text="As in 0=negative,2=positive.")
    scale = s.CharField(default="", help_text="MIN:MAX")
    polarity = s.ChoiceField(["positive", "negative"], required=False)
    sheet = s.CharField(default="")
    encoding = s.CharField(default="")
    separator = s.CharField(default="")
    header = s.ChoiceField(["yes", "no"], required=False)
    skip_rejected = s.BooleanField(default=False, help_text="Even over a tenth of the rows.")
    accept = s.BooleanField(default=False, help_text="Adopt the scores as accepted.")
    credit = s.CharField(default="", allow_blank=True, max_length=300, help_text="Who made it.")
    licence = s.CharField(default="", allow_blank=True, max_length=200)

    def options(self) -> LexiconOptions:
        return LexiconOptions.among(self.validated_data)


class ImportSerializer(s.Serializer):
    id = s.IntegerField()
    lexicon = s.CharField()
    rows = s.IntegerField()
    added = s.IntegerField()
    updated = s.IntegerField()
    unchanged = s.IntegerField()
    duplicates = s.IntegerField()
    accepted = s.IntegerField()
    rejected = s.ListField(child=s.DictField(), help_text="Each with `line`, `reason`, `cells`.")
    conflicts = s.ListField(child=s.DictField(), help_text="Each with `word`, `lines`, `scores`.")
    notes = s.ListField(child=s.CharField())
    outranked_by = s.CharField(allow_null=True, help_text="The preferred source, if it is another.")


class SourceSerializer(s.Serializer):
    id = s.IntegerField(help_text="Of its newest import.")
    name = s.CharField()
    kind = s.CharField()


class PreviewSerializer(s.Serializer):
    problem = s.CharField(allow_blank=True)
    option = s.CharField(allow_blank=True, help_text="The setting that would settle the problem.")
    is_partial = s.BooleanField()
    words = s.ListField(child=s.DictField())
    rejected = s.ListField(child=s.DictField())
    counts = s.DictField(child=s.IntegerField())
    notes = s.ListField(child=s.CharField())


class FileView(APIView):
    rule = Rule.SUPERVISORS
    parser_classes = [MultiPartParser]

    def asked(self) -> FileSerializer:
        asked = FileSerializer(data=self.request.data)
        asked.is_valid(raise_exception=True)
        check_size(asked.validated_data["file"].size)
        return asked


class NewImport(FileView):
    @extend_schema(request=FileSerializer, responses={201: ImportSerializer, 202: JobSerializer})
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Import a file. One over 1 MB is answered with a job."""
        lexicon, asked = get_object_or_404(Lexicon, slug=slug), self.asked()
        upload = keep_upload(asked.validated_data["file"], by=request.user)
        about = {name: asked.validated_data[name] for name in ("accept", "credit", "licence")}
        done = services.start_import(lexicon, upload, asked.options(), by=request.user, **about)
        if isinstance(done, Job):
            return Response(JobSerializer(done).data, 202)
        upload.delete()
        return Response(done.report(), 201)


class ImportPreview(FileView):
    @extend_schema(request=FileSerializer, responses=PreviewSerializer)
    def post(self, request: SignedInCall, slug: str) -> Response:
        """How a file would be understood. Nothing is stored."""
        lexicon, asked = get_object_or_404(Lexicon, slug=slug), self.asked()
        file = asked.validated_data["file"]
        shown = preview_of(file, file.name, asked.options(), lexicon.language_rules)
        lists = {name: list(map(asdict, getattr(shown, name))) for name in ("words", "rejected")}
        return Response(PreviewSerializer(vars(shown) | lists).data)


class OneImport(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(responses=ImportSerializer)
    def get(self, request: SignedInCall, import_id: int) -> Response:
        """The summary of an import."""
        return Response(services.report_for(published_import(import_id), request.user))


class Undo(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=None, responses={204: None, 202: JobSerializer})
    def post(self, request: SignedInCall, import_id: int) -> Response:
        """Undo an import whose entries are untagged. A large one is answered with a job."""
        done = start_undo(published_import(import_id), by=request.user)
        is_queued = isinstance(done, Job)
        return Response(JobSerializer(done).data, 202) if is_queued else Response(status=204)


def _sources(lexicon: Lexicon) -> Response:
    return Response(SourceSerializer([each[0] for each in sources_of(lexicon)], many=True).data)


class Sources(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(responses=SourceSerializer(many=True))
    def get(self, request: SignedInCall, slug: str) -> Response:
        """The sources of suggestions, the preferred one first."""
        return _sources(get_object_or_404(Lexicon, slug=slug))


class Prefer(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=None, responses=SourceSerializer(many=True))
    def post(self, request: SignedInCall, import_id: int) -> Response:
        """Make this import's source the preferred one."""
        source = published_import(import_id)
        prefer(source, by=request.user)
        return _sources(source.lexicon)
