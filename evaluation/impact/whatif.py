"""A run again with other scores for some entries. Nothing is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from annotation.blindness import hidden_among
from annotation.score_columns import columns_of
from evaluation.runs.models import Run
from evaluation.runs.record import Record, record_of
from lexicon_app.models import Entry, User
from tarazu_core.errors import NotAllowed, TarazuError
from tarazu_core.scoring.lookup import Scored
from tarazu_core.scoring.metrics import share
from tarazu_core.text.analysis import Ints


class WhatIf(NamedTuple):
    before: Record
    after: Record
    # Places among the run's texts whose predicted label has changed.
    fixed: Ints
    broken: Ints
    still_wrong: Ints
    seen_because: str  # how the lexicon had met the texts, if it had

    def summary(self) -> dict[str, Any]:
        before, after = self.before.right, self.after.right
        positions = self.before.trial.positions
        seen = {"seen_because": self.seen_because} if self.seen_because else {}
        return seen | {
            "accuracy_before": share(before.sum(), len(before)),
            "accuracy": share(after.sum(), len(after)),
            "fixed": positions[self.fixed].tolist(),
            "broken": positions[self.broken].tolist(),
            "still_wrong": positions[self.still_wrong].tolist(),
        }


def what_if(run: Run, tried: Mapping[int, float], *, by: User | None) -> WhatIf:
    if hidden_among(by, tried):
        raise NotAllowed(_("One of these words is in your open sample, so its score is hidden."))
    before = record_of(run).rematched
    full = before.with_entries(_unused_entries(run, before, set(tried)))
    ids, scores = full.matches.entry_ids, full.used.scores.copy()
    changed = np.flatnonzero(np.isin(ids, list(tried)))
    scores[changed] = [tried[entry] for entry in ids[changed].tolist()]
    used = full.used._replace(scores=scores)
    after = Record(
        full.trial, used, full.key, *full.trial.judge(full.matches, scores), full.matches
    )

    flipped = (after.predicted != before.predicted) & full.visible_to(by)
    kinds = after.right, before.right, ~after.right & ~before.right
    fixed, broken, still_wrong = (np.flatnonzero(flipped & kind) for kind in kinds)
    return WhatIf(before, after, fixed, broken, still_wrong, run.familiar_because)


def _unused_entries(run: Run, record: Record, entry_ids: set[int]) -> Scored:
    wanted = entry_ids.difference(record.scored.listing.ids)
    found = columns_of(Entry.objects.filter(pk__in=wanted, lexicon=run.lexicon), run.options)
    if unknown := wanted.difference(found.listing.ids):
        raise TarazuError(_("Entry %d is not in this lexicon.") % min(unknown))
    return found.zeros()
