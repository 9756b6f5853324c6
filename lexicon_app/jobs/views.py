from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lexicon_app.jobs import services
from lexicon_app.jobs.models import Job
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.people.models import User
from lexicon_app.web.responses import page_of


@supervisors
def jobs(request: SignedInRequest) -> HttpResponse:
    services.fail_abandoned_jobs()
    page = page_of(request, Job.objects.select_related("by"), downloads=True)
    return render(request, "lexicon_app/jobs/list.html", {"page": page})


@supervisors
def job(request: SignedInRequest, job_id: int) -> HttpResponse:
    services.fail_abandoned_jobs()
    job = get_object_or_404(Job, pk=job_id)
    if "notice" in request.GET:
        return render(request, "lexicon_app/jobs/notice.html", {"job": job})
    if request.htmx:
        if job.is_over:
            return HttpResponseClientRefresh()
        return render(request, "lexicon_app/jobs/job.html#progress", {"job": job})
    if job.result_url:
        return redirect(job.result_url)
    return render(request, "lexicon_app/jobs/job.html", {"job": job})


def jobs_context(request: HttpRequest) -> dict[str, Callable[[], list[Job]]]:
    """Gives every page the jobs that were started on it, or on a page under it."""

    def jobs_here() -> list[Job]:
        user = getattr(request, "user", None)
        if not (isinstance(user, User) and user.is_supervisor) or "job" in request.GET:
            return []
        return services.unfinished_jobs(request.path, user)

    return {"jobs_here": jobs_here}


@supervisors
@require_POST
def cancel(request: SignedInRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id)
    services.cancel_job(job, by=request.user)
    return redirect(job)


@supervisors
@require_POST
def retry(request: SignedInRequest, job_id: int) -> HttpResponse:
    return redirect(services.retry_job(get_object_or_404(Job, pk=job_id), by=request.user))
