"""Format 1 stored a job as a function's path and that function's arguments."""

from importlib import import_module
from inspect import signature
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django.urls import resolve

from lexicon_app.jobs.work import arguments_for, work_of
from lexicon_app.models import Job
from tests.tour import furnish

migration = import_module("lexicon_app.migrations.0002_job_kinds")


def test_every_kind_of_old_job_fits_its_function(lexicon, linguist, expert, supervisor, settings):
    known = furnish(lexicon, linguist, expert, supervisor)
    Job.objects.all().delete()
    file, by_id = known["file_id"], {"lexicon_id": lexicon.pk}
    named = {"lexicon": "urdu", "corpus": "reviews"}
    upload, scoring = {"upload": file, "choices": {"sheet": "2"}}, {"options": {"method": "sum"}}
    old = {
        "import_in_background": by_id | {"file_id": file, "options": {}, "accept": True},
        "undo_in_background": {"import_id": known["import_id"]},
        "frequent_in_background": by_id | {"top": 10},
        "extract_in_background": by_id | {"file_ids": [file], "encoding": "", "top": 5},
        "generation_job": {"recipe": {"generator": "sentiwordnet"}, "slug": "", "name": "New"},
        "fetching_job": {},
        "store_in_background": upload | {"slug": "a", "language": "ur", "name": "A", "credit": ""},
        "store_movie_reviews": {},
        "analysis_job": {"corpus": "reviews", "language": "ur", "senses": "", "page": "/corpora/"},
        "run_in_background": named | scoring | {"release": "note", "sample": None, "seed": 0},
        "learning_job": named | {"entries": 10},
        "score_in_background": upload | scoring | {"lexicon": "urdu", "release": ""},
        "repeat_experiment": {},
    }
    for name, arguments in old.items():
        Job.objects.create(kind=f"moved.since.{name}", arguments=arguments, by=supervisor)
    migration.convert_jobs(apps, SimpleNamespace(connection=connection))

    calls = {}
    for job in Job.objects.all():
        work = work_of(job.kind)
        calls[job.kind] = arguments_for(work, job.arguments)
        signature(work).bind(by=supervisor, progress=None, **calls[job.kind])
        assert not job.leads_to or resolve(job.leads_to)
    assert set(calls) <= set(settings.JOB_KINDS)
    assert len(calls) == len(old) - 1  # learning is one of the generators now
    generating = Job.objects.filter(kind="generate").values_list("arguments", flat=True)
    assert [(each["generator"], each["settings"], each["slug"]) for each in generating] == [
        ("learned", {"corpus": "reviews", "entries": 10}, "urdu"),
        ("sentiwordnet", {}, ""),
    ]
    assert (calls["run"]["lexicon"], calls["run"]["release"].name) == (lexicon, "note")
    assert (calls["score-file"]["release"], calls["score-file"]["choices"].sheet) == (None, "2")
