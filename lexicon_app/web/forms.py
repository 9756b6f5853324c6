from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme

from tarazu_core.errors import NotAllowed, TarazuError

Handler = Callable[[HttpRequest], HttpResponse]
TOKEN_FIELD = "csrfmiddlewaretoken"
# page.js adds these to each form: the token that the page came with, and who opened the page.
PAGE_FIELD, PERSON_FIELD = "_page", "_person"


class Renderer(TemplatesSetting):
    field_template_name = "components/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form that is shown on GET and acted upon on POST."""
    return request.POST if request.method == "POST" else None


def typed_fields(request: HttpRequest) -> dict[str, list[str]]:
    ours = (TOKEN_FIELD, PAGE_FIELD, PERSON_FIELD)
    return {name: values for name, values in request.POST.lists() if name not in ours}


def page_before(request: HttpRequest) -> str:
    """The path and query of the page that the request came from, if it is one of ours."""
    address = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(address, {request.get_host()}):
        return ""
    _scheme, _host, path, query, _fragment = urlsplit(address)
    return "/" + path.lstrip("/\\") + (f"?{query}" if query else "")


def is_number(text: str) -> bool:
    """Digits only, and few enough for a database's integer."""
    return text.isdecimal() and len(text) < 18


def number_in(data: QueryDict, name: str) -> int | None:
    """A whole number that a page passes on, such as the round that it was made in."""
    value = data.get(name, "")
    return int(value) if is_number(value) else None


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, so that nothing typed is lost."""
    try:
        yield
    except NotAllowed:
        raise
    except TarazuError as refusal:
        form.add_error(None, str(refusal))
