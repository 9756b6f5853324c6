"""Whether one run is really better than another."""

import numpy as np
from django.utils.translation import gettext as _

from evaluation.runs.familiarity import unseen_texts
from evaluation.runs.models import Run
from evaluation.runs.record import record_of
from tarazu_core.errors import TarazuError
from tarazu_core.scoring.metrics import Figures, paired_test

SIGNIFICANCE = 0.05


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
    test = paired_test(ours.right[in_ours[unseen]], theirs.right[in_theirs[unseen]])
    return test | {"significant": test["p"] < SIGNIFICANCE, "held_out_only": bool(digests)}
