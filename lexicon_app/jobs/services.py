"""Starting, cancelling and retrying jobs. django-tasks keeps the queue."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django_tasks_db.models import DBTaskResult

from lexicon_app.files.models import StoredFile
from lexicon_app.jobs.models import Job
from lexicon_app.jobs.running import run_job
from lexicon_app.jobs.work import kind_of, to_json
from lexicon_app.people.access import require_supervisor
from lexicon_app.people.models import User
from tarazu_core.errors import Conflict
from tarazu_core.progress import unwatched

Result = TypeVar("Result")
QUICK_BYTES = 2**20  # the most work that a request does itself
BYTES_PER_ROW = 20
WORKER_TIMEOUT = timedelta(seconds=20)
FAILURE_SHOWN_FOR = timedelta(days=1)
MOST_SHOWN = 3  # on one page


def is_small(*, size: int = 0, rows: int = 0) -> bool:
    """Whether a request can wait for work on a file of `size` bytes, or on that many rows."""
    return size + rows * BYTES_PER_ROW <= QUICK_BYTES


def run_or_queue(
    work: Callable[..., Result],
    *,
    now: bool,
    title: str,
    by: User,
    leads_to: str = "",
    **arguments: Any,
) -> Result | Job:
    """The work's own result if it is to be done `now`, or else the job that will do it."""
    if now:
        return work(by=by, progress=unwatched, **arguments)
    return start_job(work, title=title, by=by, leads_to=leads_to, **arguments)


def start_job(
    work: Callable[..., Any], *, title: str, by: User, leads_to: str = "", **arguments: Any
) -> Job:
    """Have a worker call `work(by=…, progress=…, **arguments)`. List it in `JOB_KINDS`.

    An argument is JSON, a row, a dataclass or a list of them. The work must leave no half result
    when `progress` raises. A finished job deletes its uploads, and leads to the page of what the
    work returns unless `leads_to` names another.
    """
    stored = {name: to_json(value) for name, value in arguments.items()}
    lists = (value if isinstance(value, list) else [value] for value in arguments.values())
    uploads = [each.pk for values in lists for each in values if isinstance(each, StoredFile)]
    job = Job(
        title=str(title), kind=kind_of(work), arguments=stored, uploads=uploads, leads_to=leads_to
    )
    return _enqueue(job, by)


@transaction.atomic
def _enqueue(job: Job, by: User) -> Job:
    require_supervisor(by)
    job.by = by
    job.save()
    job.task_id = run_job.enqueue(job.pk).id
    job.save(update_fields=["task_id"])
    return job


@transaction.atomic
def retry_job(job: Job, *, by: User) -> Job:
    """A new job, or the one that has already taken this one's place."""
    require_supervisor(by)
    stopped = (Job.State.FAILED, Job.State.CANCELLED)
    if Job.objects.select_for_update().get(pk=job.pk).state not in stopped:
        raise Conflict(_("Only a failed or cancelled job can be tried again."))
    later = Job.objects.filter(pk__gt=job.pk, kind=job.kind).exclude(state__in=stopped)
    if retried := next((each for each in later if each.arguments == job.arguments), None):
        return retried
    same = ("title", "kind", "arguments", "uploads", "leads_to", "page", "form")
    return _enqueue(Job(**{name: getattr(job, name) for name in same}), by)


@transaction.atomic
def cancel_job(job: Job, *, by: User) -> None:
    require_supervisor(by)
    Job.objects.filter(pk=job.pk, state=Job.State.WAITING).update(state=Job.State.CANCELLED)
    Job.objects.filter(pk=job.pk, state=Job.State.RUNNING).update(stop_asked=True)


def count_as_done(work: Callable[..., Any], **arguments: Any) -> None:
    """Call it in the transaction that stores the result, if the work goes on to tidy up.

    The job is then done even if its worker is killed. It needs a `leads_to`.
    """
    same = {f"arguments__{name}": to_json(value) for name, value in arguments.items()}
    running = Job.objects.filter(state=Job.State.RUNNING, kind=kind_of(work), **same)
    running.update(result_url=F("leads_to"))


def unfinished_jobs(path: str, viewer: User) -> list[Job]:
    """The jobs started at or under `path` that still run, and the viewer's that lately failed.

    A failure is no longer news once they have started another job from the same page.
    """
    again = Job.objects.filter(pk__gt=OuterRef("pk"), page=OuterRef("page"), by=viewer)
    lately = timezone.now() - FAILURE_SHOWN_FOR
    failed = Q(~Exists(again), state=Job.State.FAILED, by=viewer, created_at__gt=lately)
    running = Q(state__in=(Job.State.WAITING, Job.State.RUNNING))
    return list(Job.objects.filter(running | failed, page__startswith=path)[:MOST_SHOWN])


def fail_abandoned_jobs() -> None:
    """A killed worker cannot report it, so whoever looks at the jobs notices the silence."""
    lately = timezone.now() - WORKER_TIMEOUT
    queued = DBTaskResult.objects.filter(Q(started_at=None) | Q(started_at__gt=lately))
    never_began = Q(state=Job.State.WAITING) & ~Q(task_id__in=queued.values("id"))
    abandoned = Job.objects.filter(never_began | Q(state=Job.State.RUNNING, alive_at__lt=lately))
    if abandoned.exists():
        message = _(
            "The worker stopped before the job was finished. Nothing half-finished was stored."
        )
        abandoned.exclude(result_url="").update(state=Job.State.DONE, done=1, message="")
        abandoned.update(state=Job.State.FAILED, message=message)
