from typing import Any

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView

from annotation.browse.forms import SelectionForm
from lexicon_app.models import Entry, Lexicon
from lexicon_app.people.access import Rule, SignedInCall


class EntrySerializer(s.Serializer):
    id = s.IntegerField()
    word = s.CharField()
    pos = s.CharField(allow_blank=True)
    sense = s.CharField(allow_blank=True)
    frequency = s.IntegerField(allow_null=True)
    score = s.IntegerField(
        source="shown_score",
        allow_null=True,
        help_text="The accepted score; null also while the word is in the caller's blind sample.",
    )
    origin = s.CharField(source="shown_origin", allow_blank=True)
    mean = s.FloatField(source="shown_mean", allow_null=True, help_text="Of panels' ratings.")
    sd = s.FloatField(source="shown_sd", allow_null=True)
    ratings = s.IntegerField(source="shown_ratings", allow_null=True)


def _filters() -> list[OpenApiParameter]:
    return [
        OpenApiParameter(name, description=str(field.label))
        for name, field in SelectionForm.base_fields.items()
        if name != "order"
    ]


@extend_schema(parameters=_filters())
class Entries(ListAPIView):
    """A lexicon's entries by id, with the filters of the Words page."""

    rule = Rule.SUPERVISORS
    request: SignedInCall
    serializer_class = EntrySerializer

    def get_queryset(self) -> QuerySet[Entry, Any]:
        lexicon = get_object_or_404(Lexicon, slug=self.kwargs["slug"])
        selection = SelectionForm(self.request.query_params, lexicon).selection(self.request.user)
        columns = ["id", "pos", "sense", "frequency", "shown_score", "shown_origin"]
        columns += ["shown_mean", "shown_sd", "shown_ratings"]
        return selection.in_order().values(*columns, word=F("spelling"))
