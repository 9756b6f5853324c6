"""How far a lexicon's panel scores can be trusted, on its overview and in the API."""

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.blindness import visible_entries
from annotation.panels.divided import divided_words
from annotation.people.profiles import Profile, rater_profiles
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import Rule, SignedInCall, SignedInRequest, supervisors
from tarazu_core.statistics.reliability import Reliability, Spread, reliability


def reliability_of(lexicon: Lexicon, viewer: User | None) -> Reliability:
    """Over the ratings behind the means of the live entries."""
    rated = visible_entries(viewer, lexicon).filter(ratings__gt=1)
    rows = rated.values_list(*Spread._fields).annotate(Count("pk"))
    return reliability({Spread(*row[:-1]): row[-1] for row in rows})


@supervisors
def overview(request: SignedInRequest, slug: str) -> HttpResponse:
    """A part that the dashboard asks for afterwards, since it compares all the raters."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    raters = rater_profiles(lexicon, request.user)
    context = {
        "lexicon": lexicon,
        "reliability": reliability_of(lexicon, request.user),
        "divided": divided_words(lexicon, request.user).count(),
        "raters": raters,
        "has_suspects": any(each.reasons and not each.is_aside for each in raters),
    }
    return render(request, "annotation/panels/reliability.html", context)


class RaterSerializer(s.Serializer):
    name = s.CharField(source="person.username")
    suspect = s.SerializerMethodField()
    reasons = s.ListField(child=s.CharField())
    set_aside = s.BooleanField(source="is_aside")
    correlation = s.FloatField(
        source="with_raters.correlation", allow_null=True, help_text="With the others' mean."
    )

    def get_suspect(self, profile: Profile) -> bool:
        return bool(profile.reasons)


def _interval(name: str) -> s.ListField:
    source = f"figures.{name}.interval"
    return s.ListField(child=s.FloatField(), source=source, allow_null=True, help_text="95%.")


class ReliabilitySerializer(s.Serializer):
    alpha_interval = s.FloatField(source="figures.alpha.value", allow_null=True)
    alpha_interval_ci = _interval("alpha")
    split_half = s.FloatField(
        source="figures.split_half.value", allow_null=True, help_text="Spearman–Brown corrected."
    )
    split_half_ci = _interval("split_half")
    words = s.IntegerField(source="figures.words", help_text="Those with two ratings or more.")
    ratings = s.IntegerField(source="figures.ratings")
    raters = RaterSerializer(many=True)


class LexiconReliability(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(responses=ReliabilitySerializer)
    def get(self, request: SignedInCall, slug: str) -> Response:
        """Over accepted panel batches. The raters are compared in held ones too."""
        lexicon, viewer = get_object_or_404(Lexicon, slug=slug), request.user
        figures, raters = reliability_of(lexicon, viewer), rater_profiles(lexicon, viewer)
        return Response(ReliabilitySerializer({"figures": figures, "raters": raters}).data)
