from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from lexicon_app.jobs.running import run_job
from lexicon_app.models import Job, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict

SILENCE_OF_THE_DEAD = timedelta(seconds=20)


def start_job(work: Callable[..., str], *, title: str, by: User, **arguments: Any) -> Job:
    """Have a worker call `work(progress=…, by=…, **arguments)`, which returns its result's URL.

    The arguments are JSON. The work must leave no half result when `progress` raises.
    """
    return _enqueue(f"{work.__module__}.{work.__name__}", str(title), arguments, by)


@transaction.atomic
def _enqueue(work: str, title: str, arguments: dict[str, Any], by: User) -> Job:
    require_supervisor(by)
    job = Job.objects.create(title=title, work=work, arguments=arguments, by=by)
    run_job.enqueue(job.pk)
    return job


def retry_job(job: Job, *, by: User) -> Job:
    if job.state not in (Job.State.FAILED, Job.State.CANCELLED):
        raise Conflict(_("Only a failed or cancelled job can be tried again."))
    return _enqueue(job.work, job.title, job.arguments, by)


@transaction.atomic
def cancel_job(job: Job, *, by: User) -> None:
    require_supervisor(by)
    Job.objects.filter(pk=job.pk, state=Job.State.WAITING).update(state=Job.State.CANCELLED)
    Job.objects.filter(pk=job.pk, state=Job.State.RUNNING).update(stop_asked=True)


def requeue_waiting_jobs() -> None:
    """For a job whose worker died between taking it and starting it. A job never starts twice."""
    for job_id in Job.objects.filter(state=Job.State.WAITING).values_list("id", flat=True):
        run_job.enqueue(job_id)


def fail_abandoned_jobs() -> None:
    """A killed worker cannot report it, so whoever looks at the jobs notices the silence."""
    abandoned = Job.objects.filter(
        state=Job.State.RUNNING, alive_at__lt=timezone.now() - SILENCE_OF_THE_DEAD
    )
    if abandoned.exists():
        message = _(
            "The worker stopped before the job was finished. Nothing half-finished was stored."
        )
        abandoned.update(state=Job.State.FAILED, message=message)
