import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from lexicon_app.jobs.services import cancel_job, fail_abandoned_jobs, start_job
from lexicon_app.models import Job
from tarazu_core.errors import TarazuError


def echo(progress, by, url):
    return url


def refuse(progress, by):
    raise TarazuError("Line 3 has no word.")


def cancel_itself(progress, by):
    cancel_job(Job.objects.get(), by=by)
    return count_slowly(progress)


def oversleep(progress, by):
    """As when a laptop's lid is opened, and the job's page asks before the worker wakes."""
    with transaction.atomic():
        Job.objects.update(alive_at=timezone.now() - timedelta(hours=1))
        fail_abandoned_jobs()
    return count_slowly(progress)


def count_slowly(progress):
    for step in range(600):
        progress(step / 600, "Counting")
        time.sleep(0.05)
    return "/"


def test_a_finished_job_leads_to_its_result(supervisor, run_jobs, client_of):
    job = start_job(echo, title="Echo", by=supervisor, url="/lexicons/")
    assert "Cancel" in client_of(supervisor).get(job.get_absolute_url()).text
    run_jobs()
    assert client_of(supervisor).get(job.get_absolute_url()).url == "/lexicons/"


def test_a_refusal_is_the_jobs_message(supervisor, run_jobs):
    start_job(refuse, title="Import", by=supervisor)
    job = run_jobs()
    assert (job.state, job.message) == ("failed", "Line 3 has no word.")


def test_cancel_stops_a_running_job(transactional_db, supervisor, run_jobs):
    start_job(cancel_itself, title="Count", by=supervisor)
    assert run_jobs().state == "cancelled"


def test_a_job_given_up_for_dead_stops_and_keeps_its_reason(transactional_db, supervisor, run_jobs):
    start_job(oversleep, title="Count", by=supervisor)
    job = run_jobs()
    assert job.state == "failed" and "The worker stopped" in job.message
