"""Template tags and filters that every template has."""

import re
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from lexicon_app.web.downloads import downloads, downloads_in
from tarazu_core.languages import get_language

_LINK = '<a href="{}" aria-current="{}">{}</a>'

register = template.Library()
register.simple_block_tag(downloads, takes_context=True)
register.simple_tag(downloads_in, takes_context=True)


@register.simple_tag
def word(text: str, language: str) -> SafeString:
    """Text in a lexicon's language, in its own font and direction, apart from its neighbours."""
    direction = get_language(language).direction
    return format_html('<bdi class="word" lang="{}" dir="{}">{}</bdi>', language, direction, text)


@register.filter
def signed(number: float | None) -> str:
    """+2, 0 or −0.25, with a real minus sign."""
    if number is None or number == "":
        return ""
    return f"{round(number, 3):+g}".replace("-", "−") if round(number, 3) else "0"


@register.filter
def score(value: int | None) -> SafeString | str:
    """A score from −2 to +2 as a coloured chip that reads the same in right-to-left text."""
    if value is None or value == "":
        return ""
    return format_html('<span class="score" data-score="{}">{}</span>', value, signed(value))


@register.filter
def percent(share: float | None, digits: int = 1) -> str:
    return "–" if share is None or share == "" else f"{100 * float(share):.{digits}f}%"


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context, label: str, name: str, *args: Any, exact: bool = False
) -> SafeString:
    """A menu link, marked while its page or, unless `exact`, a page under it is open."""
    url, path = reverse(name, args=args), context["request"].path
    current = "page" if path == url or (not exact and path.startswith(url)) else "false"
    return format_html(_LINK, url, current, label)


@register.simple_tag(takes_context=True)
def lexicon_tab(context: template.Context, label: str, name: str, *others: str) -> SafeString:
    """A lexicon's tab, marked on the pages of its own section and of the `others`."""
    url = reverse(name, args=[context["lexicon"].slug])
    is_open = _section(context["request"].path) in (_section(url), *others)
    return format_html(_LINK, url, "page" if is_open else "false", label)


def _section(path: str) -> str:
    """“words” for both /lexicons/urdu/words/new/ and /words/12/."""
    return re.sub(r"^/(lexicons/[^/]+/)?", "", path).partition("/")[0]
