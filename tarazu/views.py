from django.http import HttpRequest, HttpResponse

from lexicon_app.models import User
from lexicon_app.people.access import public


@public
def health(request: HttpRequest) -> HttpResponse:
    """200 once the server runs and its database answers."""
    User.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
