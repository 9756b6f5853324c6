from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from lexicon_app.jobs.forms import job_form
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from tarazu.lexicons.copying import start_copying
from tarazu.lexicons.removing import delete_lexicon, has_been_tagged, set_archived
from tarazu_core.errors import TarazuError


class CopyForm(forms.Form):
    name = forms.CharField(label="Name of the copy", max_length=120)
    accept = forms.BooleanField(
        label="Adopt its accepted scores as accepted",
        required=False,
        help_text="They get the origin “imported”. Otherwise they become suggestions.",
    )


class DeleteForm(forms.Form):
    slug = forms.CharField(label="To confirm, type its short name")


@supervisors
def copy(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, form = get_object_or_404(Lexicon, slug=slug), job_form(request, CopyForm)
    if form.is_valid():
        with refusals_on(form):
            return redirect(start_copying(lexicon, by=request.user, **form.cleaned_data))
    return render(request, "tarazu/lexicons/copy.html", {"lexicon": lexicon, "form": form})


@supervisors
@require_POST
def archive(request: SignedInRequest, slug: str, archived: bool) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    set_archived(lexicon, archived, by=request.user)
    messages.success(request, f"{lexicon} is {'archived' if archived else 'back in use'}.")
    return redirect("lexicons") if archived else redirect(lexicon)


@supervisors
def delete(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, form = get_object_or_404(Lexicon, slug=slug), DeleteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if form.cleaned_data["slug"] != slug:
                raise TarazuError(f"Its short name is “{slug}”. Nothing was deleted.")
            delete_lexicon(lexicon, by=request.user)
            messages.success(request, f"{lexicon} is deleted.")
            return redirect("lexicons")
    context = {"lexicon": lexicon, "form": form, "is_tagged": has_been_tagged(lexicon)}
    return render(request, "tarazu/lexicons/delete.html", context)
