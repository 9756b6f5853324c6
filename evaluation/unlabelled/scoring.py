"""Texts that are in no corpus go through the same analysis, matching and sums as a run's."""

from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings
from django.utils.translation import gettext as _

from annotation.blindness import hidden_among
from annotation.models import Release
from annotation.score_columns import scores_of, scores_of_release
from evaluation.corpora.models import Label
from evaluation.runs.wording import check_languages, idle_options
from lexicon_app.bulk import MOST_PARAMETERS
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import TarazuError
from tarazu_core.labels import NAMES
from tarazu_core.languages import get_language
from tarazu_core.scoring.explaining import Piece
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.preparation import Preparation, analyse_fully
from tarazu_core.scoring.scorer import Scorer
from tarazu_core.scoring.scoring import cutoffs_of
from tarazu_core.scoring.shortlist import Shortlist
from tarazu_core.scoring.thresholds import Cutoffs

_LONGEST_SHORTLISTED = 2000  # characters; a longer text could match most of a lexicon anyway


class Verdict(NamedTuple):
    label: Label
    score: float
    pieces: list[Piece]
    hidden: int  # entries left out because they are in the viewer's open sample
    notes: list[str]

    def summary(self) -> dict[str, Any]:
        words = [piece.summary() for piece in self.pieces if piece.entries]
        return {
            "label": NAMES[self.label],
            "score": self.score,
            "words": words,
            "hidden": self.hidden,
            "notes": self.notes,
        }


def scorer_of(
    lexicon: Lexicon,
    options: Options,
    *,
    by: User | None,
    release: Release | None = None,
    language: str = "",
    only_for: str | None = None,
) -> Scorer:
    """The scorer of a lexicon as it stands, or of its release. `language` is the texts'.

    With `only_for`, it may hold just the entries that this one text needs. It holds entries that
    are hidden from `by` too: ask `hidden_among` about those that matched.
    """
    require_supervisor(by)
    language = get_language(language or lexicon.language).code
    check_languages(language, lexicon.language)
    cutoffs = _cutoffs(lexicon, release, options)
    if release:
        scored = scores_of_release(release, options)
    else:
        entries = lexicon.entries
        if only_for is not None and len(only_for) <= _LONGEST_SHORTLISTED:
            preparation = Preparation.of(language, lexicon.language, options, {})
            terms = analyse_fully([only_for], preparation, cache_folder=settings.CACHE_DIR).terms
            keys = _shortlist(lexicon, lexicon.created_at, lexicon.entries_version).keys_for(terms)
            entries = lexicon.entries_with(keys) if len(keys) < MOST_PARAMETERS else entries
        scored = scores_of(entries, options)
    rules, corrections = (release or lexicon).language_rules, release.corrections if release else {}
    return Scorer(scored, rules, options, language, corrections, cutoffs, settings.CACHE_DIR)


def score_sentence(
    lexicon: Lexicon,
    text: str,
    options: Options,
    *,
    by: User | None,
    release: Release | None = None,
    language: str = "",
) -> Verdict:
    scorer = scorer_of(lexicon, options, by=by, release=release, language=language, only_for=text)
    found, pieces = scorer.explain(text)
    veiled = list(hidden_among(by, scorer.scored.listing.ids))
    if hidden := int(np.isin(found.matches.entry_ids, veiled).sum()):
        shown = scorer.scored.only(np.setdiff1d(scorer.scored.listing.ids, veiled))
        found, pieces = scorer.with_entries(shown).explain(text)
    notes = idle_options(scorer.language, options)
    return Verdict(Label(found.labels[0]), float(found.totals[0]), pieces, hidden, notes)


@lru_cache(maxsize=4)
def _shortlist(lexicon: Lexicon, *version: object) -> Shortlist:
    words = (each.values_list("key", "spelling") for each in (lexicon.entries, lexicon.variants))
    return Shortlist(chain(*words), lexicon.language_rules)


def _cutoffs(lexicon: Lexicon, release: Release | None, options: Options) -> Cutoffs:
    if not options.fit_threshold:
        return cutoffs_of(options)
    alike = lexicon.runs.filter(release=release, settings=options.as_json())
    if cutoffs := alike.values_list("report__cutoffs", flat=True).first():
        return Cutoffs(*cutoffs)
    raise TarazuError(
        _("A threshold is fitted on labelled texts. Make a run with these same choices first.")
    )
