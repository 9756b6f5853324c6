from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.runs.api import OptionsSerializer
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from tarazu_core.scoring.options import LONGEST_SENTENCE, Options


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
        verdict = score_sentence(
            lexicon,
            asked["text"],
            Options.among(asked),
            by=request.user,
            release=release_named(lexicon, asked["release"]),
            language=asked["language"],
        )
        return Response(verdict.summary())
