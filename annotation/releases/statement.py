"""The data statement: what somebody who was not there needs to know to use and cite a release.

It is written in English whatever the supervisor's language, since it travels with the file.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils import translation

from annotation.dashboard import rounds as judged
from annotation.dashboard.counts import overruled_suggestions
from annotation.models import BatchEvent, Release, Round, SeatRole, Tag
from annotation.panels.reliability import reliability_of
from annotation.protocols.gate_report import score_pairs
from annotation.ratings import accepted_panels, people_set_aside
from annotation.reports.wording import explained_with_intervals
from lexicon_app.lexicons.models import Match
from lexicon_app.models import Lexicon, Origin, PartOfSpeech, Score
from tarazu_core.credits import SourceCredit, keeps_terms
from tarazu_core.releases.package import STILL_APPLIES
from tarazu_core.releases.rows import Released

TEMPLATE = "annotation/releases/statement.html"
ORIGINS = {
    Origin.LINGUIST: "the linguist's tag, in a batch that passed the gate",
    Origin.EXPERT: "the expert's blind tag, in a batch that passed the gate",
    Origin.PANEL: "the rounded mean of a panel's blind ratings",
    Origin.RULING: "a supervisor's ruling",
    Origin.OVERRIDE: "a tag in a batch that a supervisor accepted although it had not passed",
    Origin.SINGLE: "one person's tag, which nobody checked",
    Origin.IMPORTED: "taken over from a file",
}


@translation.override("en")
def write_statement(
    release: Release, entries: Sequence[Released], file_name: str, credits: Sequence[SourceCredit]
) -> str:
    lexicon = release.lexicon
    by_pos = Counter((entry.pos, entry.score) for entry in entries)
    by_origin = Counter(entry.origin for entry in entries)
    rows = [
        (str(pos.label), [by_pos[pos, score] for score in Score.values]) for pos in PartOfSpeech
    ]
    rows.append(("all", [sum(column) for column in zip(*(row for _, row in rows), strict=True)]))
    context = {
        "release": release,
        "lexicon": lexicon,
        "file_name": file_name,
        "unscored": lexicon.entries.filter(score=None).count(),
        "by_pos": [(label, row, sum(row)) for label, row in rows if sum(row)],
        "origins": [
            (name, by_origin[name], text) for name, text in ORIGINS.items() if by_origin[name]
        ],
        "sources": lexicon.imports.exclude(published_at=None).defer("details").order_by("id"),
        "credits": [
            (each, "" if keeps_terms(release.licence, each.licence) else STILL_APPLIES)
            for each in credits
        ],
        "guidelines": lexicon.guidelines.order_by("version").last(),
        "scale": Score.values,
        "overruled": overruled_suggestions(lexicon.batches.accepted(), None),
        **_work(lexicon),
        **_agreement(lexicon),
        "panels": _panels(lexicon, entries),
    }
    return render_to_string(f"{TEMPLATE}#statement", context)


def as_a_file(release: Release) -> bytes:
    """The statement as a page that opens by itself in any browser."""
    return render_to_string(f"{TEMPLATE}#file", {"release": release}).encode()


def _work(lexicon: Lexicon) -> dict[str, Any]:
    accepted = lexicon.batches.accepted()
    tags = Tag.objects.filter(batch__in=accepted, applied=True)
    ways = set(tags.values_list("role", "author", "guideline_version").distinct())
    rules = (
        Round.objects.of_gates()
        .filter(batch__in=accepted)
        .order_by("threshold", "least_kappa", "match_rule")
    )
    return {
        "batches": accepted.count(),
        "with_checks": accepted.filter(check_count__gt=0).count(),
        "people": {role.value: len({who for r, who, _ in ways if r == role}) for role in SeatRole},
        "versions": sorted({version for _, _, version in ways if version}),
        "gates": rules.judged().values_list("threshold", "least_kappa", "match_rule").distinct(),
    }


def _panels(lexicon: Lexicon, entries: Sequence[Released]) -> dict[str, Any] | None:
    if not (accepted := accepted_panels(lexicon)):
        return None
    counts = [entry.ratings for entry in entries if entry.ratings]
    spreads = [entry.sd for entry in entries if entry.sd is not None]
    rounds = Round.objects.judged().filter(batch__in=accepted).order_by("least_alpha")
    return {
        "batches": len(accepted),
        "overridden": accepted.filter(events__kind=BatchEvent.Kind.OVERRIDDEN).count(),
        "least": rounds.values_list("least_alpha", flat=True).distinct(),
        "aside": len(people_set_aside(lexicon)),
        "words": len(counts),
        "ratings": sum(counts),
        "fewest": min(counts, default=0),
        "most": max(counts, default=0),
        "spread": sum(spreads) / len(spreads) if spreads else None,
        "reliability": reliability_of(lexicon, None),
    }


def _agreement(lexicon: Lexicon) -> dict[str, Any]:
    rounds = judged.judged_rounds(lexicon)
    groups = {
        "First rounds": judged.first_rounds(rounds),
        "Final rounds": judged.final_rounds(rounds),
        "Audits of imported scores": judged.audits(rounds),
    }
    groups = {name: group for name, group in groups.items() if group}
    reports = Round.objects.of_gates().filter(batch__lexicon=lexicon).judged()
    pairs = {pk: score_pairs(each["words"]) for pk, each in reports.values_list("id", "report")}
    figures = [
        explained_with_intervals([pair for each in group for pair in pairs[each.id]])
        for group in groups.values()
    ]
    return {
        "groups": [(name, len(group), judged.pooled(group)) for name, group in groups.items()],
        "near_rounds": reports.filter(match_rule=Match.NEAR).count(),
        "figures": list(zip(*figures, strict=True)),
    }
