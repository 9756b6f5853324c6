from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
from rest_framework.views import APIView

from evaluation.runs.models import Run
from evaluation.runs.own_way import adopt_options, chosen_options, options_of_run
from lexicon_app.jobs.api import JobSerializer
from lexicon_app.lexicons.services import lexicon_named
from lexicon_app.people.access import Rule, SignedInCall
from lexicon_app.web.api import IdField
from tarazu_core.labels import BY_NAME
from tarazu_core.scoring.options import LARGEST_SEED, METHODS, SCORES, SENSES


def _switch(help_text: str) -> s.BooleanField:
    """Left out, it is off for a named method, and as the lexicon's own way has it otherwise."""
    return s.BooleanField(default=None, allow_null=True, help_text=help_text)


class OptionsSerializer(s.Serializer):
    release = s.CharField(default="", allow_blank=True, allow_null=True, help_text="Its name.")
    method = s.ChoiceField(METHODS, required=False, help_text="By default, the lexicon's own way.")
    scores = s.ChoiceField(SCORES, required=False)
    senses = s.ChoiceField(SENSES, required=False)
    negation = _switch("Negators flip a word, and intensifiers double it.")
    once = _switch("Count a word once in each text.")
    fit_threshold = _switch("Fit the cut-offs between the classes.")
    forms = _switch("An inflected form takes its headword's score.")


class NewRunSerializer(OptionsSerializer):
    lexicon = s.SlugField()
    corpus = s.SlugField()
    sample = s.IntegerField(min_value=1, default=None, allow_null=True)
    seed = s.IntegerField(min_value=0, max_value=LARGEST_SEED, default=0, allow_null=True)


class RunSerializer(NewRunSerializer):
    id = s.IntegerField()
    held_out = s.DictField(
        allow_null=True,
        help_text="If the lexicon met these texts. Quote it if `describes_run`.",
    )
    n = s.IntegerField()
    accuracy = s.FloatField()
    interval = s.ListField(child=s.FloatField())
    baseline = s.DictField()
    macro_f1 = s.FloatField()
    classes = s.DictField()
    confusion = s.DictField(help_text="By the corpus's label, then by the predicted one.")
    ties = s.IntegerField()
    polar = s.DictField(help_text="The positive and negative texts alone.")
    coverage = s.DictField(help_text="By words with any score.")
    polar_coverage = s.DictField(required=False, help_text="By words with a score other than 0.")
    scores_used = s.DictField()
    notes = s.ListField(child=s.CharField())

    def to_representation(self, run: Run) -> dict[str, Any]:
        return run.summary()


class TextsQuery(s.Serializer):
    label = s.ChoiceField(list(BY_NAME), required=False)  # type: ignore[assignment]
    predicted = s.ChoiceField(list(BY_NAME), required=False)
    show = s.ChoiceField(["right", "wrong", "ties"], required=False)
    entry = IdField(required=False)


class OutcomeSerializer(s.Serializer):
    position = s.IntegerField()
    line = s.IntegerField()
    text = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    predicted = s.CharField()
    score = s.FloatField()
    words = s.ListField(child=s.DictField())


class Runs(ListAPIView):
    rule = Rule.SUPERVISORS
    queryset = Run.objects.all()
    serializer_class = RunSerializer

    @extend_schema(request=NewRunSerializer, responses={201: RunSerializer, 202: JobSerializer})
    def post(self, request: SignedInCall) -> Response:
        """Evaluate. A run that takes more than a moment is answered with the job that makes it."""
        from evaluation.corpora.store import corpus_named
        from evaluation.runs.services import release_named, start_run

        asked = NewRunSerializer().run_validation(request.data)
        lexicon = lexicon_named(asked["lexicon"])
        release = release_named(lexicon, asked["release"])
        made = start_run(
            lexicon,
            corpus_named(asked["corpus"]),
            chosen_options(asked, lexicon, release),
            by=request.user,
            release=release,
            sample=asked["sample"],
            seed=asked["seed"] or 0,
        )
        if isinstance(made, Run):
            return Response(made.summary(), status=201)
        return Response(JobSerializer(made).data, status=202)


class OneRun(RetrieveAPIView):
    rule = Rule.SUPERVISORS
    queryset = Run.objects.all()
    serializer_class = RunSerializer
    lookup_url_kwarg = "run_id"


class Adopt(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(request=None, responses=dict)
    def post(self, request: SignedInCall, run_id: int) -> Response:
        """Make the run's method, options and cut-offs its lexicon's own way of scoring."""
        run = get_object_or_404(Run, pk=run_id)
        adopt_options(run, by=request.user)
        return Response(options_of_run(run).as_json())


class TextPages(PageNumberPagination):
    page_size = 50


class RunTexts(ListAPIView):
    rule = Rule.SUPERVISORS
    request: SignedInCall
    serializer_class = OutcomeSerializer
    pagination_class = TextPages

    @extend_schema(parameters=[TextsQuery])
    def get(self, request: Any, run_id: int) -> Response:
        """The run's texts, each with its outcome and its matched words."""
        from evaluation.runs.record import record_of
        from evaluation.runs.texts import chosen_texts, explained

        record = record_of(get_object_or_404(Run, pk=run_id))
        asked = TextsQuery().run_validation(request.query_params)
        chosen = chosen_texts(record, **asked) & record.visible_to(request.user)
        places = self.paginate_queryset(chosen.nonzero()[0].tolist()) or []
        return self.get_paginated_response([each.summary() for each in explained(record, places)])


class Comparison(APIView):
    rule = Rule.SUPERVISORS

    @extend_schema(
        responses=inline_serializer(
            "PairedTest",
            {
                "n": s.IntegerField(),
                "accuracy_first": s.FloatField(allow_null=True),
                "accuracy_second": s.FloatField(allow_null=True),
                "only_first": s.IntegerField(),
                "only_second": s.IntegerField(),
                "p": s.FloatField(),
                "significant": s.BooleanField(),
                "macro_f1_first": s.FloatField(allow_null=True),
                "macro_f1_second": s.FloatField(allow_null=True),
                "macro_f1_p": s.FloatField(),
                "held_out_only": s.BooleanField(),
            },
        )
    )
    def get(self, request: SignedInCall, run_id: int, other_id: int) -> Response:
        """Paired tests on the texts that both runs scored. `p` is McNemar's, for accuracy."""
        from evaluation.runs.report import compare

        return Response(compare(*(get_object_or_404(Run, pk=pk) for pk in (run_id, other_id))))
