import time
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.html import escape

from lexicon_app.jobs.services import cancel_job, fail_abandoned_jobs, retry_job, start_job
from lexicon_app.jobs.work import kind_of, work_of
from lexicon_app.models import Job
from tarazu_core.errors import TarazuError


def rest(progress, by):
    pass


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
    job = start_job(rest, title="Rest", by=supervisor, leads_to="/lexicons/")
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


def test_every_kind_of_job_names_a_function(settings):
    assert [kind_of(work_of(kind)) for kind in settings.JOB_KINDS] == list(settings.JOB_KINDS)


def test_a_job_that_fails_with_a_question_leads_back_to_the_filled_in_form(
    supervisor, client_of, run_jobs, monkeypatch
):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 10)
    client = client_of(supervisor)
    file = SimpleUploadedFile("chat.csv", b"text,label\ngood film,7\nbad film,9\n")
    typed = {"language": "en", "name": "Chat", "credit": "Our class"}
    client.post("/corpora/", typed | {"file": file}, HTTP_REFERER="http://testserver/corpora/")
    job = run_jobs()
    assert (job.state, job.page) == ("failed", "/corpora/")

    back = f"/corpora/?job={job.pk}"
    assert back in client.get(job.get_absolute_url()).text
    page = client.get(back).text
    assert 'value="Our class"' in page and escape(job.message) in page
    client.post(back, typed | {"labels": "7=positive, 9=negative"})
    assert run_jobs().result_url == "/corpora/chat/"


def test_a_late_retry_leads_to_the_retry_that_is_under_way(supervisor, run_jobs):
    start_job(refuse, title="Import", by=supervisor)
    failed = run_jobs()
    again = retry_job(failed, by=supervisor)
    assert retry_job(failed, by=supervisor) == again != failed
    run_jobs()
    assert retry_job(failed, by=supervisor).state == "waiting"


def test_a_cancelled_import_leads_back_to_its_preview(lexicon, supervisor, client_of, monkeypatch):
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 1)
    client, file = client_of(supervisor), SimpleUploadedFile("w.csv", b"word,score\ngood,3\n")
    preview = client.post("/lexicons/urdu/import/", {"file": file}).url
    job = client.post(preview, {"scale": "-4:4", "store": 1}).url
    client.post(f"{job}cancel/")
    page = client.get(f"{preview}?job={Job.objects.get().pk}").text
    assert 'value="-4:4"' in page and Job.objects.count() == 1
