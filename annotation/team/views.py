from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from annotation.models import SeatRole
from annotation.team import services
from annotation.team.forms import RoleForm, SuccessorsForm
from lexicon_app.models import User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.people.forms import PersonForm
from lexicon_app.people.links import password_link
from lexicon_app.people.services import add_person
from lexicon_app.web.forms import posted, refusals_on


@supervisors
def people(request: SignedInRequest) -> HttpResponse:
    form = PersonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("person", add_person(**form.cleaned_data, by=request.user).pk)
    everyone = User.objects.order_by("-is_active", "username")
    return render(request, "annotation/team/people.html", {"form": form, "people": everyone})


@supervisors
def person(request: SignedInRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    form = RoleForm(posted(request), initial={"role": person.role})
    if form.is_valid():
        with refusals_on(form):
            services.change_role(person, form.cleaned_data["role"], by=request.user)
            messages.success(request, _("The role is saved."))
            return redirect("people")
    context = {
        "person": person,
        "role_form": form,
        "successors_form": SuccessorsForm(None, person),
        "link": password_link(person, request),
    }
    return render(request, "annotation/team/person.html", context)


@supervisors
@require_POST
def remove(request: SignedInRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    form = SuccessorsForm(request.POST, person)
    if not form.is_valid():
        messages.error(request, _("Choose who takes it over."))
        return redirect("person", person.pk)
    successors = {SeatRole(side): successor for side, successor in form.cleaned_data.items()}
    left = services.remove_person(person, successors, by=request.user)
    messages.success(request, _("%s has been removed.") % person)
    if left:
        text = ngettext(
            "%d batch still needs somebody. It is listed under My work.",
            "%d batches still need somebody. They are listed under My work.",
            left,
        )
        messages.warning(request, text % left)
        if all(successors.values()):
            reason = _("Nobody may take over a batch after being on its other side.")
            messages.warning(request, reason)
    return redirect("people")


@supervisors
@require_POST
def restore(request: SignedInRequest, person_id: int) -> HttpResponse:
    services.restore_person(get_object_or_404(User, pk=person_id), by=request.user)
    return redirect("person", person_id)
