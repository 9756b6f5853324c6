from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from intake.extraction import services
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from tarazu_core.formats.refusals import MAX_ROWS
from tarazu_core.formats.word_classes import TAGSETS


class TopSerializer(s.Serializer):
    top = s.IntegerField(min_value=1, max_value=MAX_ROWS)


class CorpusFilesSerializer(s.Serializer):
    corpus = s.ListField(child=s.FileField(), allow_empty=False)
    top = s.IntegerField(min_value=1, max_value=MAX_ROWS, required=False, help_text="Default: all.")
    collocations = s.IntegerField(min_value=0, max_value=MAX_ROWS, default=0)
    tagset = s.ChoiceField(list(TAGSETS), default="", allow_blank=True)
    encoding = s.CharField(default="")


class FrequentWords(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=TopSerializer, responses={202: JobSerializer})
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Add the most frequent words of the lexicon's language."""
        lexicon = get_object_or_404(Lexicon, slug=slug)
        top = TopSerializer().run_validation(request.data)["top"]
        job = services.start_frequent_words(lexicon, top, by=request.user)
        return Response(JobSerializer(job).data, 202)


class Extractions(APIView):
    rule = Rule.SUPERVISORS
    parser_classes = [MultiPartParser]

    @extend_schema(request=CorpusFilesSerializer, responses={202: JobSerializer})
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Add the most frequent words of a corpus."""
        lexicon = get_object_or_404(Lexicon, slug=slug)
        asked = CorpusFilesSerializer().run_validation(request.data)
        job = services.start_extraction(lexicon, by=request.user, **asked)
        return Response(JobSerializer(job).data, 202)
