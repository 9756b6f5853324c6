from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.response import Response

from evaluation.runs.api import OptionsSerializer
from evaluation.tables.models import MOST_CORPORA, MOST_LEXICONS, Tables
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.people.access import Rule, SignedInCall


class NewTablesSerializer(OptionsSerializer):
    release = None  # type: ignore[assignment]
    lexicons = s.ListField(
        child=s.CharField(),
        min_length=1,
        max_length=MOST_LEXICONS,
        help_text="Each is a short name, or `short-name/release`.",
    )
    corpora = s.ListField(child=s.SlugField(), min_length=1, max_length=MOST_CORPORA)


class TablesSerializer(s.Serializer):
    id = s.IntegerField()
    lexicons = s.ListField(child=s.DictField())
    corpora = s.ListField(
        child=s.DictField(), help_text="Each with its `baseline`, `results` and paired `tests`."
    )
    overlaps = s.ListField(child=s.DictField(), help_text="For each pair in one language.")

    def to_representation(self, tables: Tables) -> dict[str, Any]:
        return tables.summary()


class AllTables(ListAPIView):
    rule = Rule.SUPERVISORS
    queryset = Tables.objects.all()
    serializer_class = TablesSerializer

    @extend_schema(
        request=NewTablesSerializer, responses={201: TablesSerializer, 202: JobSerializer}
    )
    def post(self, request: SignedInCall) -> Response:
        """Run each lexicon on each corpus. Larger work is answered with the job that does it."""
        from evaluation.corpora.store import corpus_named
        from evaluation.tables.services import start_tables

        choices = dict(NewTablesSerializer().run_validation(request.data))
        lexicons, corpora = choices.pop("lexicons"), map(corpus_named, choices.pop("corpora"))
        made = start_tables(lexicons, list(corpora), choices, by=request.user)
        if isinstance(made, Tables):
            return Response(made.summary(), status=201)
        return Response(JobSerializer(made).data, status=202)


class OneTables(RetrieveAPIView):
    rule = Rule.SUPERVISORS
    queryset = Tables.objects.all()
    serializer_class = TablesSerializer
    lookup_url_kwarg = "tables_id"
