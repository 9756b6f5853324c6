from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response

from evaluation.opinions.sources import SUGGESTIONS, choose, sources_for
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.api import Pages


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
        from evaluation.opinions.asking import second_opinions, with_entries

        lexicon = get_object_or_404(Lexicon, slug=slug)
        source = choose(sources_for(lexicon), request.query_params.get("against", SUGGESTIONS))
        page = self.paginate_queryset(second_opinions(lexicon, source, request.user)) or []
        return self.get_paginated_response(
            OpinionSerializer(with_entries(list(page), request.user), many=True).data
        )
