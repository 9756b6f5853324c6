from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.batches.access import batch_for
from annotation.batches.making import LARGEST_SIZE, USUAL_SIZE, make_batches
from annotation.batches.ordering import Order, words_in_order
from annotation.batches.panels import make_panels
from annotation.blindness import visible_words
from annotation.models import Batch, Round, SeatRole
from annotation.protocols.gate_report import disagreements
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.people.services import person_named
from lexicon_app.web.api import IdField


class BatchSerializer(s.ModelSerializer):
    lexicon = s.CharField(source="lexicon.slug")
    linguist = s.CharField(source="linguist.username", allow_null=True)
    expert = s.CharField(source="expert.username", allow_null=True)
    linguist_submitted = s.SerializerMethodField()
    expert_submitted = s.SerializerMethodField()
    raters = s.SerializerMethodField()

    class Meta:
        model = Batch
        fields = [
            *("id", "lexicon", "number", "state", "round", "size", "sample_size"),
            *("linguist", "expert", "linguist_submitted", "expert_submitted"),
            *("protocol", "raters", "hides_suggestions"),
        ]

    def get_raters(self, batch: Batch) -> list[str]:
        return [seat.user.username for seat in batch.current_seats if batch.is_panel]

    def get_linguist_submitted(self, batch: Batch) -> bool:
        return _has_submitted(batch, SeatRole.LINGUIST)

    def get_expert_submitted(self, batch: Batch) -> bool:
        return _has_submitted(batch, SeatRole.EXPERT)


def _has_submitted(batch: Batch, role: SeatRole) -> bool:
    """A panel has only raters, so there it says whether they all have."""
    return all(
        seat.submitted for seat in batch.current_seats if batch.is_panel or seat.role == role
    )


class NewBatchesSerializer(s.Serializer):
    linguist = s.CharField(required=False, help_text="A user name. Give this or `raters`.")
    raters = s.ListField(
        child=s.CharField(), required=False, max_length=200, help_text="The user names of a panel."
    )
    ratings = s.IntegerField(
        min_value=1, required=False, help_text="How many raters get each word; by default all."
    )
    expert = s.CharField(
        required=False, allow_null=True, allow_blank=True, help_text="None: single-annotated."
    )
    size = s.IntegerField(min_value=1, max_value=LARGEST_SIZE, default=USUAL_SIZE)
    share = s.IntegerField(
        min_value=1, max_value=100, required=False, help_text="The expert's sample, in percent."
    )
    entries = s.ListField(child=IdField(), required=False)
    order = s.ChoiceField(Order.choices, default=Order.LISTED)
    top = s.IntegerField(min_value=1, required=False, help_text="Only the first so many words.")
    hide_suggestions = s.BooleanField(default=False, help_text="Raters never see any.")

    def validate(self, asked: dict[str, Any]) -> dict[str, Any]:
        if "raters" not in asked and "linguist" not in asked:
            raise s.ValidationError({"linguist": "Name a linguist, or a panel's `raters`."})
        for name in ("linguist", "expert", "share") if "raters" in asked else ("ratings",):
            if asked.get(name):
                raise s.ValidationError({name: "A batch is for a gate or for a panel, not both."})
        return asked


class RoundSerializer(s.ModelSerializer):
    """With each figure of `statistics` also as a field of its own. A panel's has no sample."""

    threshold = s.FloatField()
    statistics = s.DictField(source="report.statistics", child=s.FloatField(allow_null=True))
    pooled = s.DictField(source="report.pooled")
    revised = s.IntegerField(source="report.revised")
    disagreements = s.SerializerMethodField()

    class Meta:
        model = Round
        fields = [
            *("number", "judged_at", "sample_size", "matches", "threshold", "passed", "outcome"),
            *("match_rule", "statistics", "pooled", "revised", "disagreements"),
        ]

    def get_disagreements(self, judged: Round) -> list[dict[str, Any]]:
        return disagreements(visible_words(judged, self.context["request"].user))

    def to_representation(self, judged: Round) -> dict[str, Any]:
        if judged.batch.is_panel:
            own = {
                name: getattr(judged, name) for name in ("number", "judged_at", "passed", "outcome")
            }
            own |= {
                "least_alpha": float(judged.least_alpha),
                "statistics": judged.report["statistics"],
            }
            return judged.report["statistics"] | own
        return judged.report["statistics"] | super().to_representation(judged)


class NewBatches(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(
        request=NewBatchesSerializer,
        responses={201: inline_serializer("Batches", {"batches": BatchSerializer(many=True)})},
    )
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Split `entries`, or else all that wait for a batch."""
        lexicon = get_object_or_404(Lexicon, slug=slug)
        asked = NewBatchesSerializer().run_validation(request.data)
        words = words_in_order(lexicon, asked.get("entries"), asked["order"], request.user)
        words = words[: asked.get("top")]
        if "raters" in asked:
            batches = make_panels(
                lexicon,
                words,
                raters=[person_named(name) for name in asked["raters"]],
                ratings=asked.get("ratings"),
                size=asked["size"],
                by=request.user,
            )
        else:
            batches = make_batches(
                lexicon,
                words,
                linguists=[person_named(asked["linguist"])],
                expert=person_named(asked["expert"]) if asked.get("expert") else None,
                size=asked["size"],
                share=asked.get("share"),
                hide_suggestions=asked["hide_suggestions"],
                by=request.user,
            )
        return Response({"batches": BatchSerializer(batches, many=True).data}, status=201)


class Batches(ListAPIView):
    """The caller's batches; for a supervisor, all."""

    rule = Rule.SIGNED_IN
    request: SignedInCall
    serializer_class = BatchSerializer

    def get_queryset(self) -> QuerySet[Batch]:
        batches = Batch.objects.visible_to(self.request.user)
        return batches.with_people()


class OneBatch(APIView):
    rule = Rule.BATCH_PEOPLE

    @extend_schema(responses=BatchSerializer)
    def get(self, request: SignedInCall, batch_id: int) -> Response:
        return Response(BatchSerializer(batch_for(request.user, batch_id)).data)


class Rounds(ListAPIView):
    """The judged rounds, oldest first."""

    rule = Rule.BATCH_PEOPLE
    request: SignedInCall
    serializer_class = RoundSerializer

    def get_queryset(self) -> QuerySet[Round]:
        return batch_for(self.request.user, self.kwargs["batch_id"]).rounds.judged()
