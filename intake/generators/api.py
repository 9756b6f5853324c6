from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.response import Response
from rest_framework.views import APIView

from intake.generators.registry import Generator, Settings, generators, start_generating
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.people.access import Rule, SignedInCall


class GeneratorSerializer(s.Serializer):
    code = s.CharField()
    title = s.CharField()
    description = s.CharField()
    language = s.CharField(help_text="Empty if it works in any.")
    settings = s.SerializerMethodField(help_text="Each with its default.")

    def get_settings(self, generator: Generator) -> Settings:
        return {name: field.initial for name, field in generator.fields.items()}


class GenerateSerializer(s.Serializer):
    generator = s.ChoiceField(list(generators()))
    lexicon = s.SlugField(source="slug", help_text="Made if it is new.")
    language = s.CharField(default="", help_text="Of a new lexicon.")
    settings = s.DictField(child=s.CharField(allow_blank=True), default=dict)


class Generators(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(responses=GeneratorSerializer(many=True))
    def get(self, request: SignedInCall) -> Response:
        """The generators and their settings."""
        return Response(GeneratorSerializer(list(generators().values()), many=True).data)

    @extend_schema(request=GenerateSerializer, responses={202: JobSerializer})
    def post(self, request: SignedInCall) -> Response:
        """Start the job that generates suggestions into a lexicon."""
        asked = GenerateSerializer().run_validation(request.data)
        return Response(JobSerializer(start_generating(by=request.user, **asked)).data, 202)
