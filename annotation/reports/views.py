from typing import Any

from django import forms
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from annotation.batches.access import batch_for
from annotation.blindness import visible_words
from annotation.models import GATE_ROLES, Flag, Round, SeatRole
from annotation.panels.views import RATING_COLUMNS, panel_report, rating_rows
from annotation.protocols.gate_report import Word, disagreements, score_pairs
from annotation.reports import breakdown, tables
from annotation.reports.breakdown import Tally
from annotation.reports.wording import explained, explained_with_intervals
from lexicon_app.models import PartOfSpeech, User
from lexicon_app.people.access import SignedInRequest, batch_people, require_supervisor
from lexicon_app.web.responses import download, page_of
from tarazu_core.formats.writing import csv_chunks
from tarazu_core.scale import SCALE
from tarazu_core.statistics.gate import MatchRule
from tarazu_core.statistics.odds import matches_needed

WORDS_A_PAGE = 200


class CellForm(forms.Form):
    linguist = forms.IntegerField(min_value=SCALE.lowest, max_value=SCALE.highest)
    expert = forms.IntegerField(min_value=SCALE.lowest, max_value=SCALE.highest)


@batch_people
def report(request: SignedInRequest, batch_id: int, number: int) -> HttpResponse:
    judged, words = _round_for(request.user, batch_id, number)
    if judged.batch.is_panel:
        return panel_report(request, judged)
    batch, chosen = judged.batch, CellForm(request.GET)
    cell = chosen.cleaned_data if chosen.is_valid() else None
    listed = breakdown.in_cell(words, **cell) if cell else disagreements(words)
    page = page_of(request, listed, WORDS_A_PAGE, downloads=True)
    credits = list(judged.credits.select_related("user"))
    context = {
        "lexicon": batch.lexicon,
        "batch": batch,
        "round": judged,
        "credits": credits,
        "is_audit": all(credit.role == SeatRole.EXPERT for credit in credits),
        "rounds": batch.rounds.judged().defer("report", "sample"),
        "can_revise": batch.takes_tags_from(request.user) and batch.linguist == request.user,
        "hidden": judged.sample_size - len(words),
        "cell": cell,
        "page": page,
        "words": list(map(_labelled, page)),
    }
    context |= _verdict(judged) | _patterns(words, judged.match_rule)
    return render(request, "annotation/reports/report.html", context)


@batch_people
def report_csv(request: SignedInRequest, batch_id: int, number: int) -> HttpResponseBase:
    """The figures or, with `?table=words`, the sample word by word. For a panel, its ratings."""
    judged, words = _round_for(request.user, batch_id, number)
    name = f"{judged.batch.lexicon.slug}-batch-{judged.batch.number}-round-{number}"
    if judged.batch.is_panel:
        require_supervisor(request.user)  # it names every rater, and lacks just the hidden checks
        rows = list(rating_rows(judged, request.user))
        return download(f"{name}-ratings.csv", csv_chunks(RATING_COLUMNS, rows))
    if request.GET.get("table") == "words":
        chunks = csv_chunks(tables.WORD_COLUMNS, tables.word_rows(words))
        return download(f"{name}-words.csv", chunks)
    figures = list(tables.figure_rows(judged, words))
    return download(f"{name}.csv", csv_chunks(tables.FIGURE_COLUMNS, figures))


def _round_for(viewer: User, batch_id: int, number: int) -> tuple[Round, list[Word]]:
    rounds = batch_for(viewer, batch_id).rounds.judged()
    judged = get_object_or_404(rounds, number=number)
    return judged, visible_words(judged, viewer)


def _verdict(judged: Round) -> dict[str, Any]:
    matches, pooled = Tally(judged.matches or 0, judged.sample_size), judged.report["pooled"]
    low, high = matches.interval
    threshold = float(judged.threshold / 100)
    pairs = score_pairs(judged.report["words"])
    figures = explained_with_intervals(pairs)
    kappa = "kappa" if judged.match_rule == MatchRule.EXACT else "kappa_quadratic"
    return {
        "leading": [figure for figure in figures if figure.key in (kappa, "alpha_interval")],
        "polar": {
            "linguist": judged.report.get("polar"),
            "expert": breakdown.tally(expert != 0 for _, expert in pairs),
        },
        "matches": matches,
        "needed": matches_needed(judged.sample_size, judged.threshold),
        "threshold": threshold,
        "is_close": low < threshold < high,
        "is_whole_batch": judged.sample_size == judged.batch.size,
        "flagged": judged.sample_size - len(pairs),
        "pooled": Tally(pooled["matches"], pooled["sample_size"]),
        "figures": list(zip(figures, explained(pooled["statistics"]), strict=True)),
    }


def _patterns(words: list[Word], rule: str) -> dict[str, Any]:
    pairs = score_pairs(words)
    confusion = breakdown.confusion(pairs, rule)
    return {
        "confusion": confusion,
        "commonest": breakdown.commonest_miss(confusion),
        "lean": breakdown.lean(pairs),
        "by_pos": breakdown.by_part_of_speech(words),
        "confirming": breakdown.confirming(words),
        "overruled": {role.value: breakdown.overruled(words, role) for role in GATE_ROLES},
    }


def _labelled(word: Word) -> Word:
    tags = [
        word[role] | {"flag": word[role]["flag"] and Flag(word[role]["flag"]).label}
        for role in GATE_ROLES
    ]
    return word | {"pos": word["pos"] and PartOfSpeech(word["pos"]).label, "tags": tags}
