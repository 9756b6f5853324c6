from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.corpora.models import Corpus
from lexicon_app.files.services import keep_upload
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.people.access import Rule, SignedInCall


class CorpusSerializer(s.Serializer):
    corpus = s.CharField(source="slug")
    name = s.CharField()
    language = s.CharField()
    texts = s.IntegerField(source="size")
    labels = s.DictField(child=s.IntegerField())


class FindingsSerializer(CorpusSerializer):
    rejected = s.ListField(child=s.DictField(), help_text="Each with `line` and `reason`.")
    duplicates = s.IntegerField(help_text="Repeats of an earlier text. They are kept.")
    conflicts = s.IntegerField(help_text="Texts whose copies differ in label.")
    read_as = s.DictField(child=s.CharField())
    columns = s.DictField(child=s.CharField(), required=False, help_text="`text` and `label`.")


class TableSerializer(s.Serializer):
    file = s.FileField()
    text_column = s.CharField(default="", allow_blank=True)
    sheet = s.CharField(default="", allow_blank=True)
    encoding = s.CharField(default="", allow_blank=True)
    separator = s.CharField(default="", allow_blank=True)
    header = s.ChoiceField(["yes", "no"], required=False)


class NewCorpusSerializer(TableSerializer):
    corpus = s.SlugField(max_length=60, default="", help_text="The short name.")
    language = s.CharField()
    name = s.CharField(max_length=120, default="", allow_blank=True)
    credit = s.CharField(max_length=300, default="", allow_blank=True)
    label_column = s.CharField(default="", allow_blank=True)
    labels = s.CharField(default="", allow_blank=True, help_text="As in 0=negative,2=positive.")
    skip_rejected = s.BooleanField(default=False, help_text="Even over a tenth of the rows.")


class Corpora(ListAPIView):
    rule = Rule.SUPERVISORS
    queryset = Corpus.objects.all()
    serializer_class = CorpusSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(
        request=NewCorpusSerializer, responses={201: FindingsSerializer, 202: JobSerializer}
    )
    def post(self, request: SignedInCall) -> Response:
        """Add a corpus. A large file is answered with the job that stores it."""
        from evaluation.corpora.uploads import upload_corpus
        from tarazu_core.formats.corpora.reading import CorpusOptions

        asked = NewCorpusSerializer().run_validation(request.data)
        about = {name: asked[name] for name in ("language", "name", "credit")}
        made = upload_corpus(
            keep_upload(asked["file"], by=request.user),
            CorpusOptions.among(asked),
            by=request.user,
            slug=asked["corpus"],
            **about,
        )
        if isinstance(made, Corpus):
            return Response(made.summary(), status=201)
        return Response(JobSerializer(made).data, status=202)


class OneCorpus(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(responses=FindingsSerializer)
    def get(self, request: SignedInCall, corpus_slug: str) -> Response:
        return Response(get_object_or_404(Corpus, slug=corpus_slug).summary())
