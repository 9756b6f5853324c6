from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.gold.words import MOST_AT_ONCE, NewGold, make_gold
from annotation.models import LONGEST_COMMENT
from lexicon_app.models import Lexicon
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.api import IdField
from tarazu_core.scale import SCALE


class NewGoldSerializer(s.Serializer):
    entry = IdField()
    score = s.IntegerField(min_value=SCALE.lowest, max_value=SCALE.highest)
    note = s.CharField(max_length=LONGEST_COMMENT, required=False, allow_blank=True)


NEW_GOLD = s.ListSerializer[Any](child=NewGoldSerializer(), max_length=MOST_AT_ONCE)
COUNTS = inline_serializer("GoldCounts", {"made": s.IntegerField(), "gold": s.IntegerField()})


class Gold(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=NEW_GOLD, responses={201: COUNTS})
    def post(self, request: SignedInCall, slug: str) -> Response:
        """Rule these scores and make the entries gold. `gold` counts the lexicon's gold words."""
        lexicon = get_object_or_404(Lexicon, slug=slug)
        words = [NewGold(**fields) for fields in NEW_GOLD.run_validation(request.data)]
        made = make_gold(lexicon, words, by=request.user)
        return Response({"made": made, "gold": lexicon.gold_words.count()}, status=201)
