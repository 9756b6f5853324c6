from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.batches.api import BatchSerializer
from evaluation.impact import MOST_MISSING, MOST_TRIED
from evaluation.runs.models import Run
from evaluation.runs.reviewing import MOST_ENTRIES
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.people.services import person_named
from lexicon_app.web.api import IdField
from tarazu_core.scale import SCALE


class HowManySerializer(s.Serializer):
    top = s.IntegerField(min_value=0, max_value=MOST_ENTRIES, default=100)
    missing = s.IntegerField(min_value=0, max_value=MOST_MISSING, default=25)


class ReviewSerializer(HowManySerializer):
    linguist = s.CharField(help_text="A user name.")
    expert = s.CharField(default="", allow_null=True, allow_blank=True)


class ImpactSerializer(s.Serializer):
    entries = s.ListField(
        child=s.DictField(),
        help_text="`id`, `word`, `pos`, `sense`, `score`, `uses`, `lean`, `weight`.",
    )
    missing = s.ListField(child=s.DictField(), help_text="`word`, `pos`, `uses`.")


class TriedSerializer(s.Serializer):
    entry = IdField(required=False)
    word = s.CharField(required=False, help_text="In place of `entry`. It need not have one.")
    score = s.IntegerField(min_value=SCALE.lowest, max_value=SCALE.highest)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("entry" in attrs) == ("word" in attrs):
            raise s.ValidationError({"entry": "Give either an entry or a word."})
        return attrs


class WhatIfSerializer(s.Serializer):
    accuracy_before = s.FloatField()
    accuracy = s.FloatField()
    fixed = s.ListField(child=s.IntegerField(), help_text="Positions of texts.")
    broken = s.ListField(child=s.IntegerField())
    still_wrong = s.ListField(child=s.IntegerField())
    seen_because = s.CharField(
        required=False, help_text="`learned` or `reviewed`, if the lexicon had met these texts."
    )


class RunImpact(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(parameters=[HowManySerializer], responses=ImpactSerializer)
    def get(self, request: SignedInCall, run_id: int) -> Response:
        """The unreviewed entries that weigh most on the run, and the missing words."""
        from evaluation.impact.listing import impact_of
        from evaluation.runs.record import record_of

        run = get_object_or_404(Run, pk=run_id)
        asked = HowManySerializer().run_validation(request.query_params)
        return Response(
            impact_of(record_of(run), run.lexicon, **asked, viewer=request.user).summary()
        )

    @extend_schema(
        request=ReviewSerializer,
        responses={
            201: inline_serializer("ReviewBatches", {"batches": BatchSerializer(many=True)})
        },
    )
    def post(self, request: SignedInCall, run_id: int) -> Response:
        """Send them for review. The missing words become entries."""
        from evaluation.impact.services import review_weightiest

        run = get_object_or_404(Run, pk=run_id)
        asked = ReviewSerializer().run_validation(request.data)
        batches = review_weightiest(
            run,
            asked["top"],
            asked["missing"],
            linguist=person_named(asked["linguist"]),
            expert=person_named(asked["expert"]) if asked["expert"] else None,
            by=request.user,
        )
        return Response({"batches": BatchSerializer(batches, many=True).data}, status=201)


class RunWhatIf(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=TriedSerializer(many=True), responses=WhatIfSerializer)
    def post(self, request: SignedInCall, run_id: int) -> Response:
        """The run with other scores for these entries or words. Nothing is stored."""
        from evaluation.impact.whatif import look_up, what_if

        run = get_object_or_404(Run, pk=run_id)
        asked = s.ListSerializer(child=TriedSerializer(), max_length=MOST_TRIED).run_validation(
            request.data
        )
        tried: dict[int | str, float] = {}
        for each in asked:
            meant = look_up(run, each["word"], request.user) if "word" in each else [each["entry"]]
            tried |= dict.fromkeys(meant, each["score"])
        return Response(what_if(run, tried, by=request.user).summary())
