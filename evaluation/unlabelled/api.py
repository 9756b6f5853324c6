from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.corpora.api import TableSerializer
from evaluation.runs.api import OptionsSerializer
from evaluation.runs.own_way import chosen_options
from evaluation.unlabelled.models import ScoredFile
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.jobs.services import is_small
from lexicon_app.models import Job, Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.responses import download
from tarazu_core.formats.roundtrip.writing import FORMATS
from tarazu_core.scoring.options import LONGEST_SENTENCE


class SentenceSerializer(OptionsSerializer):
    text = s.CharField(max_length=LONGEST_SENTENCE, allow_blank=True)
    language = s.CharField(default="", help_text="The text's. Roman Urdu is recognised without it.")


class VerdictSerializer(s.Serializer):
    label = s.CharField()  # type: ignore[assignment]
    score = s.FloatField(help_text="The sum, or tpw − tnw.")
    words = s.ListField(
        child=s.DictField(), help_text="Each with `word`, `score`, `adds`, `entries`."
    )
    hidden = s.IntegerField(help_text="Entries left out because they are in your open sample.")
    notes = s.ListField(child=s.CharField(), help_text="Options that could do nothing.")


class ScoreText(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=SentenceSerializer, responses=VerdictSerializer)
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Score one text."""
        from evaluation.runs.services import release_named
        from evaluation.unlabelled.scoring import score_sentence

        lexicon = get_object_or_404(Lexicon, slug=slug)
        asked = SentenceSerializer().run_validation(request.data)
        release = release_named(lexicon, asked["release"])
        verdict = score_sentence(
            lexicon,
            asked["text"],
            chosen_options(asked, lexicon, release),
            by=request.user,
            release=release,
            language=asked["language"],
        )
        return Response(verdict.summary())


class TextsSerializer(OptionsSerializer, TableSerializer):
    language = s.CharField(default="", help_text="The texts', if not the lexicon's.")
    format = s.ChoiceField(FORMATS, required=False, help_text="By default, the file's own.")


class ScoreFile(APIView):
    rule = Rule.SUPERVISORS
    parser_classes = [MultiPartParser]

    @extend_schema(request=TextsSerializer, responses={200: bytes, 202: JobSerializer})
    def post(self, request: SignedInCall, slug: str) -> HttpResponseBase:
        """The file with its scores. One over 1 MB is answered with a job, which leads to it."""
        from evaluation.runs.services import release_named
        from evaluation.unlabelled.files import start_scoring
        from tarazu_core.formats.corpora.reading import CorpusOptions

        lexicon = get_object_or_404(Lexicon, slug=slug)
        asked = TextsSerializer().run_validation(request.data)
        release = release_named(lexicon, asked["release"])
        upload = keep_upload(asked["file"], by=request.user)
        done = start_scoring(
            lexicon,
            upload,
            now=is_small(size=upload.size),
            by=request.user,
            release=release,
            options=chosen_options(asked, lexicon, release),
            choices=CorpusOptions.among(asked),
            format_name=asked.get("format", ""),
            language=asked["language"],
        )
        if isinstance(done, Job):
            return Response(JobSerializer(done).data, 202)
        upload.delete()
        return download(done.file.name, done.file.chunks())


class OneScoredFile(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(responses={200: bytes})
    def get(self, request: SignedInCall, file_id: int) -> HttpResponseBase:
        """A file that you had scored. It is kept for a week."""
        file = get_object_or_404(ScoredFile, pk=file_id, file__by=request.user).file
        return download(file.name, file.chunks())
