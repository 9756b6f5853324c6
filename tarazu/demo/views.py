from ipaddress import ip_address

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from lexicon_app.models import Role, User
from lexicon_app.people.access import public
from lexicon_app.people.signin import sign_in


def demo_context(request: HttpRequest) -> dict[str, object]:
    return {"demo_roles": Role.choices} if settings.DEMO else {}


@public
@require_POST
def enter_demo(request: HttpRequest, role: str) -> HttpResponse:
    if not (settings.DEMO and ip_address(request.META["REMOTE_ADDR"]).is_loopback):
        raise Http404
    sign_in(request, get_object_or_404(User, username=role, is_active=True))
    return redirect("home")
