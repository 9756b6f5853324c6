"""Each figure's name and meaning, for readers who are no statisticians."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from tarazu_core.statistics.agreement import Figures, Pair, intervals_of, statistics_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_NO_PAIRS = _("Undefined: no word has a score from both people.")
_NO_VARIETY = _("Undefined: only one score was ever given, so chance would agree just as well.")
_ALL_NEUTRAL = _("Undefined: both people scored every word 0.")

_SHARES = {
    "exact": (_("Same score"), _("Words that got exactly the same score from both.")),
    "within_one": (_("Within one step"), _("Words whose two scores are at most 1 apart.")),
    "same_sign": (
        _("Same sign"),
        _("Words that both call negative, both neutral or both positive."),
    ),
    "non_neutral": (
        _("Same score, neutral words aside"),
        _("Only the words that either person scored other than 0."),
    ),
    "all_zero": (
        _("Tagging everything 0"),
        _("What a linguist would have reached by giving every word 0. Good work is well above it."),
    ),
}
_COEFFICIENTS = {
    "kappa": (
        _("Cohen's κ"),
        _("Agreement beyond luck: 0 is what guessing would give, and 1 is perfect."),
    ),
    "kappa_linear": (_("Cohen's κ, linear"), _("The same, with part credit for a near miss.")),
    "kappa_quadratic": (
        _("Cohen's κ, quadratic"),
        _("The same, forgiving near misses more and punishing opposite scores hard."),
    ),
    "alpha_nominal": (
        _("Krippendorff's α, nominal"),
        _("Like κ, but comparable with studies of more raters. Any difference is a miss."),
    ),
    "alpha_ordinal": (
        _("Krippendorff's α, ordinal"),
        _("Takes the scores as ranks: the further apart in order, the worse."),
    ),
    "alpha_interval": (
        _("Krippendorff's α, interval"),
        _("Takes the scores as numbers: the larger the difference, the worse."),
    ),
}


class Figure(NamedTuple):
    key: str
    name: "StrOrPromise"
    value: float | None
    explanation: "StrOrPromise"  # what it means, or why it is undefined
    interval: tuple[float, float] | None = None

    @property
    def shown(self) -> str:
        if self.value is None:
            return str(_("undefined"))
        return f"{self.value:.1%}" if self.key in _SHARES else _decimal(self.value)

    @property
    def shown_interval(self) -> list[str]:
        return [_decimal(end) for end in self.interval or ()]


def _decimal(value: float) -> str:
    return f"{value:z.3f}".replace("-", "−")


def explained_with_intervals(pairs: Sequence[Pair]) -> list[Figure]:
    intervals = intervals_of(pairs)
    figures = explained(statistics_of(pairs))
    return [figure._replace(interval=intervals.get(figure.key)) for figure in figures]


def explained(figures: Figures) -> list[Figure]:
    """Those of the known figures that are in `figures`, in reading order."""
    return [
        Figure(key, name, figures[key], _why(key, figures) if figures[key] is None else meaning)
        for key, (name, meaning) in (_SHARES | _COEFFICIENTS).items()
        if key in figures
    ]


def _why(key: str, figures: Figures) -> "StrOrPromise":
    if figures["exact"] is None:
        return _NO_PAIRS
    return _ALL_NEUTRAL if key == "non_neutral" else _NO_VARIETY
