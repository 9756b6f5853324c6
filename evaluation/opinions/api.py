from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response

from evaluation.opinions.asking import against_suggestions, second_opinions, with_entries
from evaluation.opinions.sources import SUGGESTIONS, choose, sources_for
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.api import Pages
from tarazu_core.scoring.contradictions import Doubt


class OpinionSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="entry_id")
    word = serializers.CharField(source="entry.spelling")
    pos = serializers.CharField(source="entry.pos")
    sense = serializers.CharField(source="entry.sense")
    score = serializers.IntegerField()
    opinion = serializers.FloatField()
    positive_texts = serializers.IntegerField(allow_null=True)
    negative_texts = serializers.IntegerField(allow_null=True)


class RankedPages(PageNumberPagination):
    page_size = Pages.page_size


class OpinionsView(GenericAPIView):
    """The accepted entries that a source contradicts, the worst first."""

    rule = Rule.SUPERVISORS
    serializer_class = OpinionSerializer
    pagination_class = RankedPages

    @extend_schema(
        parameters=[
            OpenApiParameter(
                "against", description="corpus:SLUG, lexicon:SLUG, suggestions, meaning"
            )
        ],
        responses=OpinionSerializer(many=True),
    )
    def get(self, request: SignedInCall, slug: str) -> Response:
        lexicon = get_object_or_404(Lexicon, slug=slug)
        source = choose(sources_for(lexicon), request.query_params.get("against", SUGGESTIONS))
        ranked: Any = (
            against_suggestions(lexicon, request.user)
            if source.code == SUGGESTIONS
            else second_opinions(lexicon, source, request.user)
        )
        page = [Doubt(*row) for row in self.paginate_queryset(ranked) or ()]
        return self.get_paginated_response(
            OpinionSerializer(with_entries(page, request.user), many=True).data
        )
