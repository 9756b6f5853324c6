from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from intake.generators.forms import GenerateForm
from intake.generators.registry import generators, start_generating
from intake.generators.wordnet import fetch_resources
from lexicon_app.jobs.forms import job_form
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Import
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on


@supervisors
def generate(request: SignedInRequest) -> HttpResponse:
    form = job_form(request, GenerateForm, initial={"lexicon": request.GET.get("lexicon")})
    if form.is_valid():
        with refusals_on(form):
            code, lexicon, name = (form.cleaned_data[n] for n in ("generator", "lexicon", "name"))
            slug = lexicon.slug if lexicon else ""
            return redirect(
                start_generating(code, form.settings(), slug=slug, name=name, by=request.user)
            )
    generated = Import.objects.filter(kind__in=generators()).published()
    context = {
        "form": form,
        "generated": generated.select_related("lexicon").defer("details").order_by("-pk")[:10],
    }
    return render(request, "intake/generators/generate.html", context)


@supervisors
@require_POST
def fetch(request: SignedInRequest) -> HttpResponse:
    title = _("Fetch the English resources")
    return redirect(
        start_job(fetch_resources, title=title, by=request.user, leads_to=reverse("generate"))
    )
