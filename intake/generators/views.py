from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from intake.generators import services
from intake.generators.forms import GenerateForm
from lexicon_app.jobs.forms import job_form
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Import, Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import refusals_on
from tarazu_core.english import resources
from tarazu_core.english.generator_settings import GENERATORS


@supervisors
def generate(request: SignedInRequest) -> HttpResponse:
    form = job_form(request, GenerateForm, initial={"lexicon": request.GET.get("lexicon")})
    if form.is_valid():
        with refusals_on(form):
            recipe, lexicon = form.recipe(), form.cleaned_data["lexicon"]
            services.check_seeds_early(recipe)
            job = start_job(
                services.generate,
                title=_("Generate %s") % recipe.title,
                by=request.user,
                recipe=recipe,
                slug=lexicon.slug if lexicon else "",
                name=form.cleaned_data["name"] or recipe.title,
            )
            return redirect(job)
    generated = Import.objects.filter(kind__in=GENERATORS).exclude(published_at=None)
    context = {
        "form": form,
        "missing": resources.missing(),
        "folder": resources.download_folder(),
        "generated": generated.select_related("lexicon").defer("details").order_by("-pk")[:10],
        "lexicons": Lexicon.objects.all(),
    }
    return render(request, "intake/generators/generate.html", context)


@supervisors
@require_POST
def fetch(request: SignedInRequest) -> HttpResponse:
    title = _("Fetch the English resources")
    return redirect(
        start_job(
            services.fetch_resources, title=title, by=request.user, leads_to=reverse("generate")
        )
    )
