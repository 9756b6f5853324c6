from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.response import Response

from evaluation.corpora.models import Corpus
from evaluation.learned.services import USUAL_ENTRIES, start_learning
from evaluation.runs.models import learnings_of
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.models import Import, Lexicon
from lexicon_app.people.access import Rule, SignedInCall


class LearnSerializer(serializers.Serializer):
    corpus = serializers.SlugRelatedField(slug_field="slug", queryset=Corpus.objects.all())
    entries = serializers.IntegerField(default=USUAL_ENTRIES)


class LearningSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    corpus = serializers.CharField(source="settings.corpus")
    entries = serializers.IntegerField(source="settings.entries")
    held_out = serializers.DictField(source="settings.held_out")


class LearnedView(ListAPIView):
    """Each time that the lexicon learned suggestions, with their cross-validated figures."""

    rule = Rule.SUPERVISORS
    serializer_class = LearningSerializer

    def get_queryset(self) -> QuerySet[Import]:
        return learnings_of(get_object_or_404(Lexicon, slug=self.kwargs["slug"]))

    @extend_schema(request=LearnSerializer, responses={202: JobSerializer})
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Start the job that learns suggestions from a corpus."""
        lexicon, asked = get_object_or_404(Lexicon, slug=slug), LearnSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        job = start_learning(lexicon, **asked.validated_data, by=request.user)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)
