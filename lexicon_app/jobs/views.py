from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from lexicon_app.jobs import services
from lexicon_app.jobs.models import Job
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.responses import page_of


@supervisors
def jobs(request: SignedInRequest) -> HttpResponse:
    services.fail_abandoned_jobs()
    page = page_of(request, Job.objects.select_related("by"))
    return render(request, "lexicon_app/jobs/list.html", {"page": page})


@supervisors
def job(request: SignedInRequest, job_id: int) -> HttpResponse:
    services.fail_abandoned_jobs()
    job = get_object_or_404(Job, pk=job_id)
    if request.htmx:
        if job.is_over:
            return HttpResponseClientRefresh()
        return render(request, "lexicon_app/jobs/job.html#progress", {"job": job})
    if job.result_url:
        return redirect(job.result_url)
    return render(request, "lexicon_app/jobs/job.html", {"job": job})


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
