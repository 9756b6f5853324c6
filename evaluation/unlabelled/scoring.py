"""Texts that are in no corpus go through the same analysis, matching and sums as a run's."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings
from django.utils.translation import gettext as _

from annotation.blindness import hidden_among
from annotation.models import Release
from annotation.score_columns import scores_of, scores_of_release
from evaluation.corpora.models import Label
from evaluation.runs.wording import check_languages
from evaluation.unlabelled.entries import entries_for
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.labels import NAMES
from tarazu_core.languages import get_language
from tarazu_core.progress import Progress, unwatched
from tarazu_core.scoring.explaining import Explainer, Piece
from tarazu_core.scoring.lookup import Scored
from tarazu_core.scoring.matching import Matches, match
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.preparation import Preparation, analyse_fully
from tarazu_core.scoring.scoring import own_cutoffs, text_totals
from tarazu_core.scoring.thresholds import Cutoffs, classify
from tarazu_core.text.analysis import Analysis, Floats, Ints
from tarazu_core.text.words import is_right_to_left


class Scoring(NamedTuple):
    analysis: Analysis
    matches: Matches
    used: Scored
    totals: Floats
    labels: Ints
    hidden: int  # entries left out because they are in the viewer's open sample


class Verdict(NamedTuple):
    label: Label
    score: float
    pieces: list[Piece]
    hidden: int

    def summary(self) -> dict[str, Any]:
        words = [piece.summary() for piece in self.pieces if piece.entries]
        return {
            "label": NAMES[self.label],
            "score": self.score,
            "words": words,
            "hidden": self.hidden,
        }


def score_texts(
    lexicon: Lexicon,
    texts: Sequence[str],
    options: Options,
    *,
    by: User | None,
    release: Release | None = None,
    language: str = "",
    progress: Progress = unwatched,
) -> Scoring:
    """Without a `language`, Latin letters before an Urdu lexicon are taken for Roman Urdu."""
    require_supervisor(by)
    is_roman = lexicon.language == "ur" and not is_right_to_left(texts)
    language = get_language(language or ("ur-Latn" if is_roman else lexicon.language)).code
    check_languages(language, lexicon.language)
    cutoffs = _cutoffs(lexicon, release, options)
    analysis = analyse_fully(
        texts, Preparation.of(language, lexicon.language, options, {}), progress, settings.CACHE_DIR
    )

    scored = (
        scores_of_release(release)
        if release
        else scores_of(entries_for(lexicon, analysis), options)
    )
    matches = match(analysis, scored.listing, lexicon.language_rules, options)
    veiled = list(hidden_among(by, scored.listing.ids))
    if hidden := int(np.isin(matches.entry_ids, veiled).sum()):
        scored = scored.only(np.setdiff1d(scored.listing.ids, veiled))
        matches = match(analysis, scored.listing, lexicon.language_rules, options)
    used = scored.only(matches.entry_ids)
    totals = text_totals(matches, used.scores, options.method, len(texts))
    return Scoring(analysis, matches, used, totals, classify(totals, cutoffs), hidden)


def score_sentence(
    lexicon: Lexicon,
    text: str,
    options: Options,
    *,
    by: User | None,
    release: Release | None = None,
    language: str = "",
) -> Verdict:
    found = score_texts(lexicon, [text], options, by=by, release=release, language=language)
    pieces = Explainer(found.analysis, found.matches, found.used, options.method).pieces(0)
    return Verdict(Label(found.labels[0]), float(found.totals[0]), pieces, found.hidden)


def _cutoffs(lexicon: Lexicon, release: Release | None, options: Options) -> Cutoffs:
    if not options.fit_threshold:
        return own_cutoffs(options.method)
    alike = lexicon.runs.filter(release=release, settings=asdict(options))
    if cutoffs := alike.values_list("report__cutoffs", flat=True).first():
        return Cutoffs(*cutoffs)
    raise TarazuError(
        _("A threshold is fitted on labelled texts. Make a run with these same choices first.")
    )
