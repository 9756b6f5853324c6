"""The worker's side of a job."""

import logging
import threading
import time
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error, InterfaceError, OperationalError, connection
from django.utils import timezone
from django.utils.translation import gettext as _
from django_tasks import task

from lexicon_app.files.models import StoredFile
from lexicon_app.jobs.models import Job
from lexicon_app.jobs.work import arguments_for, work_of
from tarazu_core.errors import TarazuError

HEARTBEAT_SECONDS = 0.5
SECONDS_TO_REPORT = 300
logger = logging.getLogger(__name__)


class Cancelled(Exception):
    pass


class Heartbeat(threading.Thread):
    """Writes the progress and a sign of life, however long one step of the work takes."""

    def __init__(self, job: Job) -> None:
        super().__init__(daemon=True)
        self.wanted = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING)
        self.latest = (0.0, "")
        self.must_stop = False
        self.finished = threading.Event()

    def progress(self, done: float, step: str) -> None:
        if self.must_stop:
            raise Cancelled
        self.latest = (done, str(step))

    def run(self) -> None:
        while not self.finished.wait(HEARTBEAT_SECONDS):
            done, step = self.latest
            try:
                self.wanted.update(done=done, message=step, alive_at=timezone.now())
                self.must_stop = not self.wanted.filter(stop_asked=False).exists()
            except Error:
                connection.close()  # the next beat connects again
        connection.close()


@task()
def run_job(job_id: int) -> None:
    jobs = Job.objects.filter(pk=job_id)
    if not jobs.filter(state=Job.State.WAITING).update(
        state=Job.State.RUNNING, alive_at=timezone.now()
    ):
        return  # it was cancelled while it waited
    job = jobs.select_related("by").get()
    heartbeat = Heartbeat(job)
    heartbeat.start()
    try:
        outcome = _attempt(job, heartbeat)
    finally:
        heartbeat.finished.set()
        heartbeat.join()
    _report(job, outcome)


def _report(job: Job, outcome: dict[str, object]) -> None:
    """Waits for a database that is restarting or full, since only we know how the job ended."""
    jobs = Job.objects.filter(pk=job.pk)
    if outcome["state"] == Job.State.CANCELLED:
        jobs = jobs.filter(state=Job.State.RUNNING)  # one given up for dead keeps that reason
    for _attempt_number in range(SECONDS_TO_REPORT):
        try:
            jobs.update(**outcome)
            return
        except (OperationalError, InterfaceError):
            connection.close()
            time.sleep(1)


def _attempt(job: Job, heartbeat: Heartbeat) -> dict[str, object]:
    try:
        work = work_of(job.kind)
        result = work(progress=heartbeat.progress, by=job.by, **arguments_for(work, job.arguments))
        url = job.leads_to or result.get_absolute_url()
    except Cancelled:
        return {"state": Job.State.CANCELLED, "message": ""}
    except TarazuError as refusal:
        message = str(refusal)
    except ObjectDoesNotExist:
        message = _("What this job needs is gone. Uploads are kept for a week. Start it afresh.")
    except MemoryError:
        message = _("The computer ran out of memory. Nothing half-finished was stored.")
    except (OperationalError, InterfaceError, OSError) as failure:
        message = _("The disk or the database failed (%s). Nothing half-finished was stored.")
        message %= failure
    except Exception:
        logger.exception("The job “%s” failed", job)
        message = _("Something went wrong in Tarazu itself. The server's log has the details.")
    else:
        with suppress(Error):  # then they are cleared with the old files
            StoredFile.objects.filter(pk__in=job.uploads).delete()
        return {"state": Job.State.DONE, "done": 1, "message": "", "result_url": url}
    return {"state": Job.State.FAILED, "message": message}
