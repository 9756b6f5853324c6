"""Whether one run is really better than another."""

import numpy as np
from django.utils.translation import gettext as _

from evaluation.corpora.sampling import held_out
from evaluation.methods.metrics import Figures, paired_test
from evaluation.runs.models import Run
from evaluation.runs.record import record_of
from lexicon_app.errors import TarazuError

SIGNIFICANCE = 0.05


def compare(first: Run, second: Run) -> Figures:
    """A paired test on the texts that both runs scored."""
    if first.corpus.digest != second.corpus.digest:
        raise TarazuError(_("Only runs on the same corpus can be compared text by text."))
    ours, theirs = record_of(first), record_of(second)
    _shared, in_ours, in_theirs = np.intersect1d(
        ours.trial.positions, theirs.trial.positions, return_indices=True
    )
    # Texts that chose the words for a review would favour the run that came after it.
    held_out_only = any(run.familiar_because == "reviewed" for run in (first, second))
    if held_out_only:
        unseen = held_out(ours.trial.folds[in_ours])
        in_ours, in_theirs = in_ours[unseen], in_theirs[unseen]
    test = paired_test(ours.right[in_ours], theirs.right[in_theirs])
    return test | {"significant": test["p"] < SIGNIFICANCE, "held_out_only": held_out_only}
