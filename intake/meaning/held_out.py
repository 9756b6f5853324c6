"""Accepted scores beside the estimates that were made without them."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from annotation.blindness import visible_entries
from intake.meaning.models import fits_of
from lexicon_app.models import Lexicon, User
from tarazu_core.scale import whole_score

FEWEST_WORDS = 100


class HeldOut(NamedTuple):
    entry_id: int
    score: int
    estimate: float


def held_out(lexicon: Lexicon, viewer: User | None) -> Iterator[HeldOut]:
    estimates = fits_of(lexicon).values_list("estimates", flat=True).first() or {}
    accepted = visible_entries(viewer, lexicon).exclude(score=None)
    for pk, score in accepted.values_list("id", "score") if estimates else ():
        if score is not None and (estimate := estimates.get(str(pk))) is not None:
            yield HeldOut(pk, score, estimate)


def held_out_match(lexicon: Lexicon, viewer: User | None) -> dict[str, float | None] | None:
    """How well the suggestions match, and how well 0 would. None until there are enough words."""
    pairs = [(score, whole_score(estimate)) for _pk, score, estimate in held_out(lexicon, viewer)]
    if len(pairs) < FEWEST_WORDS:
        return None
    signs = [score * suggested > 0 for score, suggested in pairs if score]
    return {
        "words": len(pairs),
        "exact": fmean(score == suggested for score, suggested in pairs),
        "exact_by_zero": 1 - len(signs) / len(pairs),
        "error": fmean(abs(score - suggested) for score, suggested in pairs),
        "error_by_zero": fmean(abs(score) for score, _suggested in pairs),
        "polar_found": fmean(signs) if signs else None,
    }
