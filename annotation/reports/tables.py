"""A round's report as rows, for a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from annotation.models import GATE_ROLES, BatchEvent, Round
from annotation.protocols.gate_report import Word, disagreements, score_pairs
from annotation.reports import breakdown
from annotation.reports.wording import explained_with_intervals
from tarazu_core.statistics.agreement import wilson

_OF_A_TAG = ("score", "flag", "comment")
WORD_COLUMNS = (
    *("word", "pos", "sense", "suggestion", "match"),
    *(f"{role}_{part}" for role in GATE_ROLES for part in _OF_A_TAG),
)
FIGURE_COLUMNS = ("figure", "value", "explanation", "low", "high")


def word_rows(words: Sequence[Word]) -> Iterator[Sequence[Any]]:
    for word in disagreements(words) + [word for word in words if word["match"]]:
        tags = (word[role][part] for role in GATE_ROLES for part in _OF_A_TAG)
        about = (word[name] for name in ("word", "pos", "sense", "suggestion"))
        yield *about, int(word["match"]), *tags


def figure_rows(judged: Round, words: Sequence[Word]) -> Iterator[Sequence[Any]]:
    """`low` and `high` are the ends of a figure's 95% interval, where it has one."""
    for row in _figures(judged, words):
        yield *row, *[None] * (len(FIGURE_COLUMNS) - len(row))


def _figures(judged: Round, words: Sequence[Word]) -> Iterator[Sequence[Any]]:
    low, high = wilson(judged.matches or 0, judged.sample_size)
    pairs, pooled = score_pairs(words), judged.report["pooled"]
    plain = {
        "batch": judged.batch.number,
        "round": judged.number,
        "outcome": judged.outcome,
        "matches": judged.matches,
        "sample_size": judged.sample_size,
        "agreement": judged.agreement,
        "interval_low": low,
        "interval_high": high,
        "threshold": float(judged.threshold / 100),
        "pooled_matches": pooled["matches"],
        "pooled_sample_size": pooled["sample_size"],
        "revised": judged.report["revised"],
        **breakdown.lean(pairs)._asdict(),
    }
    yield from ((name, value, "") for name, value in plain.items())
    for figure in explained_with_intervals(score_pairs(judged.report["words"])):
        yield figure.key, figure.value, str(figure.explanation), *(figure.interval or ())
    for pos, matches in breakdown.by_part_of_speech(words):
        yield f"agreement_{pos.name.lower()}", matches.share, _in_words(matches)
    for role in GATE_ROLES:
        if (overruled := breakdown.overruled(words, role)).whole:
            yield f"overruled_by_{role}", overruled.share, _in_words(overruled)
    names = "suggestions_confirmed", "agreement_on_confirmed", "agreement_on_changed"
    for name, counted in zip(names, breakdown.confirming(words), strict=True):
        if counted.whole:
            yield name, counted.share, _in_words(counted)
    for row in breakdown.confusion(pairs):
        yield from ((f"linguist {c.linguist}, expert {c.expert}", c.words, "") for c in row)
    if verdict := judged.report.get("verdict"):
        yield "match_rule", judged.match_rule, judged.get_match_rule_display()
        yield "verdict", verdict, str(BatchEvent.Kind(verdict).label)


def _in_words(tally: breakdown.Tally) -> str:
    return _("%(part)d of %(whole)d") % tally._asdict()
