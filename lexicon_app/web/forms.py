from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from tarazu_core.errors import NotAllowed, TarazuError


class Renderer(TemplatesSetting):
    field_template_name = "components/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data for a form that is shown on GET and acted upon on POST."""
    return request.POST if request.method == "POST" else None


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
