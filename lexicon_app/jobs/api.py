from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.generics import RetrieveAPIView

from lexicon_app.jobs.models import Job
from lexicon_app.jobs.services import fail_abandoned_jobs
from lexicon_app.people.access import Rule


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "title", "state", "done", "message", "result_url"]


class JobView(RetrieveAPIView):
    """How far a job has come."""

    rule = Rule.SUPERVISORS
    serializer_class = JobSerializer

    def get_object(self) -> Job:
        fail_abandoned_jobs()
        return get_object_or_404(Job, pk=self.kwargs["job_id"])
