"""A job remembers the page and the form that started it, and can fill that form in again."""

import re
from typing import Any, TypeVar

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.forms import BaseForm, FileField
from django.http import HttpRequest, HttpResponse
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from lexicon_app.files.models import StoredFile
from lexicon_app.jobs.models import Job
from lexicon_app.web.forms import Handler, number_in, page_before, posted, typed_fields

Form = TypeVar("Form", bound=BaseForm)


def remember_start(get_response: Handler) -> Handler:
    """Middleware. When a view redirects to a new job, it stores the page and the form with it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        found = re.fullmatch(r"/jobs/(\d+)/", response.get("Location", ""))
        if found and not request.path.startswith("/jobs/"):
            fields = typed_fields(request)
            page = page_before(request) if request.method == "POST" else request.path
            Job.objects.filter(pk=found[1], page="", by=request.user.pk).update(
                page=page.partition("?")[0],
                form={"url": request.path, "fields": fields} if fields else None,
            )
        return response

    return middleware


def stopped_job(request: HttpRequest) -> Job | None:
    """The job that `?job=` names, if this page's form started it."""
    job_id = number_in(request.GET, "job")
    return Job.objects.filter(pk=job_id, form__url=request.path).first() if job_id else None


def job_form(request: HttpRequest, form_class: type[Form], **options: Any) -> Form:
    """The form of a page that starts a job. With `?job=`, it holds that job's answers and files."""
    form = form_class(posted(request), request.FILES or None, **options)
    if not (job := stopped_job(request)) or not job.form:
        return form
    if not form.is_bound and job.message:
        messages.error(request, job.message)
    typed = MultiValueDict(job.form["fields"])
    uploads = StoredFile.objects.filter(pk__in=job.uploads)
    for name, field in form.fields.items():
        if not isinstance(field, FileField):
            form.initial[name] = field.widget.value_from_datadict(typed, MultiValueDict(), name)
        elif uploads:
            field.required = False
            field.help_text = _("Leave this empty to use the same file again.")
            if form.is_bound and name not in form.files:
                same = [SimpleUploadedFile(upload.name, upload.read()) for upload in uploads]
                form.files = MultiValueDict({name: [*same]})
    return form
