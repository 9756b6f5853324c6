"""The figures of a run, which are frozen with it, and the test between two runs."""

from dataclasses import replace

import numpy as np
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models import EntryChange, Release
from evaluation.analysis.cache import is_quick
from evaluation.runs.familiarity import (
    ABSENT,
    COPY,
    folds_in,
    learning_from,
    reviewed_on,
    unseen_texts,
)
from evaluation.runs.models import Run
from evaluation.runs.record import Record, Trial, record_of
from evaluation.runs.wording import cautions, nothing_scored
from lexicon_app.models import Import, Lexicon
from tarazu_core.arrays.storage import fingerprint
from tarazu_core.errors import TarazuError
from tarazu_core.scoring.comparing import compare_predictions
from tarazu_core.scoring.metrics import Figures, measure, share
from tarazu_core.scoring.options import FOR_LEARNED, Options
from tarazu_core.scoring.sampling import FEWEST_HELD_OUT
from tarazu_core.scoring.scoring import word_values
from tarazu_core.scoring.thresholds import fit_cutoffs
from tarazu_core.text.analysis import sums_by


def report_of(record: Record, lexicon: Lexicon, release: Release | None) -> Figures:
    trial, matches = record.trial, record.matches
    report = {"held_out": _held_out(record, lexicon, release)}
    report |= measure(trial.labels, record.predicted, record.totals)
    words, covered = matches.words[trial.positions], matches.covered[trial.positions]
    accepted = record.scored.accepted[matches.entries_used_in(trial.chosen)]
    notes = cautions(trial.language, trial.corpus, trial.options)
    fitted = trial.options.fit_threshold
    return report | {
        "coverage": {
            "words": share(covered.sum(), words.sum()),
            "texts": share((covered > 0).sum(), len(covered)),
        },
        "polar_coverage": _polar_coverage(record),
        "scores_used": {"accepted": int(accepted.sum()), "suggested": int((~accepted).sum())},
        "cutoffs": fit_cutoffs(record.totals, trial.labels) if fitted else trial.options.cutoffs,
        "notes": notes if covered.any() else [nothing_scored(), *notes],
    }


def polar_coverage_of(run: Run) -> Figures | None:
    """A run of format 1 kept none, so it is worked out if that takes only a moment."""
    if "polar_coverage" in run.report:
        return run.report["polar_coverage"]
    record = record_of(run)
    return _polar_coverage(record) if is_quick(run.corpus, record.trial.preparation) else None


def _polar_coverage(record: Record) -> Figures:
    """The shares of words with a score other than 0, and of texts that hold such a word."""
    matches, chosen = record.matches, record.trial.positions
    is_polar = word_values(matches, record.used.scores, record.trial.options.method) != 0
    lengths = matches.length * is_polar[matches.group]
    polar = sums_by(matches.text, lengths, len(matches.words))[chosen]
    return {
        "words": share(polar.sum(), matches.words[chosen].sum()),
        "texts": share((polar > 0).sum(), len(polar)),
    }


def _held_out(record: Record, lexicon: Lexicon, release: Release | None) -> Figures | None:
    """The honest figure, where the lexicon has already met these texts."""
    trial = record.trial
    if learning := learning_from(lexicon, trial.corpus, trial.options, release):
        folds = folds_in(learning.settings["digest"], trial.corpus)
        is_own = learning.kind != COPY
        is_same = is_own and _has_texts_of(learning, trial) and _has_scores_of(learning, record)
        return learning.settings["held_out"] | {
            "corpus": learning.settings["corpus"],
            "shared_texts": int(np.sum(folds != ABSENT)),
            "url": reverse("learn", args=[lexicon.slug]) if is_own else learning.get_absolute_url(),
            "because": "learned",
            "describes_run": is_same,
        }
    if digests := reviewed_on(lexicon, trial.corpus, release):
        unseen = unseen_texts(trial.corpus, digests)[trial.positions]
        outcomes = trial.labels[unseen], record.predicted[unseen], record.totals[unseen]
        figures: Figures = measure(*outcomes) if unseen.any() else {"n": 0, "accuracy": None}
        enough = figures["n"] >= FEWEST_HELD_OUT
        return figures | {"because": "reviewed", "describes_run": enough, "reviewed_on": digests}
    return None


def _has_texts_of(learning: Import, trial: Trial) -> bool:
    """Whether the run takes all the texts that the learning measured, and reads them as it did."""
    corrections = learning.settings.get("corrections", fingerprint(()))
    own = FOR_LEARNED.with_cutoffs(learning.settings.get("cutoffs", (0, 0)))
    return (
        trial.corpus.digest == learning.settings["digest"]
        and len(trial.positions) == trial.corpus.size
        and fingerprint(tuple(trial.preparation.corrections)) == corrections
        and replace(trial.options, senses=Options.senses) in (FOR_LEARNED, own)
    )


def _has_scores_of(learning: Import, record: Record) -> bool:
    """Whether the run used every learned word at its learned score, and no other word."""
    rows = list(learning.suggestions.values_list("entry_id", "scaled", "entry__key"))
    learned, listing = {pk: score for pk, score, _key in rows}, record.scored.listing
    changes = EntryChange.objects.filter(entry__suggestions__source=learning)
    return (
        np.allclose(record.scored.scores, [learned.get(pk, np.nan) for pk in listing.ids])
        and set(listing.keys) == {key for *_, key in rows}
        and not changes.filter(at__gt=learning.touched_at).exclude(old_spelling="").exists()
    )


def compare(first: Run, second: Run) -> Figures:
    """A paired test on the texts that both runs scored."""
    if first.corpus.digest != second.corpus.digest:
        raise TarazuError(_("Only runs on the same corpus can be compared text by text."))
    ours, theirs = record_of(first), record_of(second)
    shared, in_ours, in_theirs = np.intersect1d(
        ours.trial.positions, theirs.trial.positions, return_indices=True
    )
    # Texts that chose the words for a review would favour the run that came after it.
    digests = first.reviewed_on + second.reviewed_on
    unseen = unseen_texts(first.corpus, digests)[shared]
    in_ours, in_theirs = in_ours[unseen], in_theirs[unseen]
    answers = ours.trial.labels[in_ours], ours.predicted[in_ours], theirs.predicted[in_theirs]
    return compare_predictions(*answers) | {"held_out_only": bool(digests)}
