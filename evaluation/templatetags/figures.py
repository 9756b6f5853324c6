"""How intervals and tests are written."""

from collections.abc import Sequence

from django import template

from lexicon_app.web.tags import signed

register = template.Library()


@register.filter
def span(interval: Sequence[float] | None) -> str:
    return f"{100 * interval[0]:.1f}–{100 * interval[1]:.1f}" if interval else ""


@register.filter
def p_value(p: float | None) -> str:
    if p is None or p == "":
        return "–"
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


@register.simple_tag
def points(before: float | None, after: float | None) -> str:
    """The change between two shares, in percentage points."""
    return "–" if before is None or after is None else signed(round(100 * (after - before), 1))


@register.filter
def correlation(r: float | None) -> str:
    return "–" if r is None else f"{round(r, 2) + 0.0:.2f}".replace("-", "−")
