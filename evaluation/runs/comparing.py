"""Whether one run is really better than another."""

import numpy as np
from django.utils.translation import gettext as _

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
    test = paired_test(ours.right[in_ours], theirs.right[in_theirs])
    return test | {"significant": test["p"] < SIGNIFICANCE}
