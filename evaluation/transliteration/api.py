from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.response import Response

from evaluation.transliteration.corrections import correct_word, roman_corpora
from evaluation.transliteration.models import Correction
from lexicon_app.people.access import Rule, SignedInCall


class CorrectionSerializer(serializers.Serializer):
    roman = serializers.CharField()
    urdu = serializers.CharField(allow_blank=True)


class CorrectionsView(ListAPIView):
    """The corrections of a Roman Urdu corpus's transliteration."""

    rule = Rule.SUPERVISORS
    serializer_class = CorrectionSerializer

    def get_queryset(self) -> QuerySet[Correction]:
        return get_object_or_404(roman_corpora(), slug=self.kwargs["corpus_slug"]).corrections.all()

    def post(self, request: SignedInCall, corpus_slug: str) -> Response:
        """Correct a word for the whole corpus. A blank `urdu` takes the correction back."""
        corpus = get_object_or_404(roman_corpora(), slug=corpus_slug)
        asked = CorrectionSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        urdu = correct_word(corpus, **asked.validated_data, by=request.user)
        return Response({"roman": asked.validated_data["roman"], "urdu": urdu})
