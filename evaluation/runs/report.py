"""The figures of a run, worked out once and frozen with it."""

from annotation.models import Release
from evaluation.methods.metrics import Figures, measure, share
from evaluation.methods.thresholds import fit_cutoffs
from evaluation.runs.familiarity import learned_figures, reviewed_on, unseen_texts
from evaluation.runs.record import Record
from evaluation.runs.wording import cautions
from lexicon_app.models import Lexicon


def report_of(record: Record, lexicon: Lexicon, release: Release | None) -> Figures:
    trial, matches = record.trial, record.matches
    report = {"held_out": _held_out(record, lexicon, release)}
    report |= measure(trial.labels, record.predicted, record.totals)
    words, covered = matches.words[trial.positions], matches.covered[trial.positions]
    accepted = record.scored.accepted[matches.entries_used_in(trial.chosen)]
    fitted = trial.options.fit_threshold
    return report | {
        "coverage": {
            "words": share(covered.sum(), words.sum()),
            "texts": share((covered > 0).sum(), len(covered)),
        },
        "scores_used": {"accepted": int(accepted.sum()), "suggested": int((~accepted).sum())},
        "cutoffs": fit_cutoffs(record.totals, trial.labels) if fitted else None,
        "notes": cautions(lexicon.language, trial.corpus, trial.options),
    }


def _held_out(record: Record, lexicon: Lexicon, release: Release | None) -> Figures | None:
    """The honest figure, where the lexicon has already met these texts."""
    trial = record.trial
    if learned := learned_figures(lexicon, trial.corpus, trial.options, release):
        return learned | {"because": "learned"}
    if digests := reviewed_on(lexicon, trial.corpus, release):
        unseen = unseen_texts(trial.corpus, digests)[trial.positions]
        outcomes = trial.labels[unseen], record.predicted[unseen], record.totals[unseen]
        figures = measure(*outcomes) if unseen.any() else {"n": 0, "accuracy": None}
        return figures | {"because": "reviewed", "reviewed_on": digests}
    return None
