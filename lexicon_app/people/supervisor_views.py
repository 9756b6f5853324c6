"""The pages on which a supervisor adds people, and changes or removes them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from lexicon_app.people import links, services
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.people.forms import NameForm, PersonForm, RoleForm
from lexicon_app.people.models import User
from lexicon_app.web.forms import posted, refusals_on


@supervisors
def people(request: SignedInRequest) -> HttpResponse:
    form = PersonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            person = services.add_person(**form.cleaned_data, by=request.user)
            return _show_new_link(request, person, is_invitation=True)
    everyone = User.objects.order_by("-is_active", "username")
    return render(request, "lexicon_app/people/people.html", {"form": form, "people": everyone})


@supervisors
def person(request: SignedInRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    name = NameForm(request.POST if "username" in request.POST else None, initial=vars(person))
    role = RoleForm(request.POST if "role" in request.POST else None, initial=vars(person))
    if name.is_valid():
        with refusals_on(name):
            services.rename_person(person, **name.cleaned_data, by=request.user)
            messages.success(request, _("The name is saved."))
            return redirect("people")
    if role.is_valid():
        with refusals_on(role):
            services.change_role(person, role.cleaned_data["role"], by=request.user)
            messages.success(request, _("The role is saved."))
            return redirect("people")
    context = {
        "person": person,
        "name_form": name,
        "role_form": role,
        "successors_form": services.open_work().SuccessorsForm(None, person),
        "link": request.session.pop(f"link for {person.pk}", None),
    }
    return render(request, "lexicon_app/people/person.html", context)


@supervisors
@require_POST
def new_link(request: SignedInRequest, person_id: int) -> HttpResponse:
    return _show_new_link(request, get_object_or_404(User, pk=person_id))


def _show_new_link(
    request: SignedInRequest, person: User, is_invitation: bool = False
) -> HttpResponse:
    """The next page shows it once, so that reloading that page makes no other."""
    path = services.make_password_link(person, by=request.user, is_invitation=is_invitation)
    request.session[f"link for {person.pk}"] = links.address(request) + path
    return redirect("person", person.pk)


@supervisors
@require_POST
def remove(request: SignedInRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=person_id)
    form = services.open_work().SuccessorsForm(request.POST, person)
    if not form.is_valid():
        messages.error(request, _("Choose who takes it over."))
        return redirect("person", person.pk)
    left = services.remove_person(person, form.cleaned_data, by=request.user)
    messages.success(request, _("%s has been removed.") % person)
    if left:
        text = ngettext(
            "%d batch still needs somebody. It is listed under My work.",
            "%d batches still need somebody. They are listed under My work.",
            left,
        )
        messages.warning(request, text % left)
        if all(form.cleaned_data.values()):
            reason = _("Nobody may take over a batch after being on its other side.")
            messages.warning(request, reason)
    return redirect("people")


@supervisors
@require_POST
def restore(request: SignedInRequest, person_id: int) -> HttpResponse:
    services.restore_person(get_object_or_404(User, pk=person_id), by=request.user)
    return redirect("person", person_id)
