from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.response import Response

from evaluation.transliteration.corrections import correct_word
from evaluation.transliteration.models import Correction
from evaluation.transliteration.views import roman_corpus
from lexicon_app.people.access import Rule
from lexicon_app.web.api import SignedInCall


class CorrectionSerializer(serializers.Serializer):
    roman = serializers.CharField()
    urdu = serializers.CharField(allow_blank=True)


class CorrectionsView(ListAPIView):
    """The corrections of a Roman Urdu corpus's transliteration."""

    rule = Rule.SUPERVISORS
    serializer_class = CorrectionSerializer

    def get_queryset(self) -> QuerySet[Correction]:
        return roman_corpus(self.kwargs["corpus_slug"]).corrections.all()

    def post(self, request: SignedInCall, corpus_slug: str) -> Response:
        """Correct a word for the whole corpus. A blank `urdu` takes the correction back."""
        corpus, asked = roman_corpus(corpus_slug), CorrectionSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        urdu = correct_word(corpus, **asked.validated_data, by=request.user)
        return Response({"roman": asked.validated_data["roman"], "urdu": urdu})
