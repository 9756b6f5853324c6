"""Accuracy as batches were accepted and releases made, replayed from the history of the scores."""

from collections import deque
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from django.db.models import Case, F, When
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.models import Batch, ScoreChange
from evaluation.analysis.arrays import Arrays, fingerprint
from evaluation.analysis.cache import kept
from evaluation.corpora.sampling import held_out
from evaluation.methods.metrics import share
from evaluation.runs.record import Trial
from evaluation.runs.scores import Columns, columns_of
from lexicon_app.models import Lexicon

MOST_BATCHES = 20  # evenly spread; releases are all shown


class Moment(NamedTuple):
    at: datetime
    name: str
    is_release: bool = False


class Point(NamedTuple):
    moment: Moment
    reviewed: int
    accuracy: float | None
    held_out: float | None


def timeline(lexicon: Lexicon, trial: Trial) -> list[Point]:
    """Today's entries and suggestions, with the scores that people had given by each moment."""
    columns = columns_of(lexicon.entries, trial.options)
    listing, accepted, _suggested = columns
    place = {entry: at for at, entry in enumerate(listing.ids)}
    changes = deque(change for change in _changes(lexicon) if change[1] in place)
    # Whatever has an accepted score and no history was imported, and counts from the start.
    accepted[[place[entry] for _at, entry, _score in changes]] = np.nan

    key, reviewed, points = trial.key_of(listing), set(), []
    for moment in _moments(lexicon):
        while changes and changes[0][0] <= moment.at:
            _at, entry, score = changes.popleft()
            accepted[place[entry]] = np.nan if score is None else score
            reviewed.add(entry)
        points.append(Point(moment, len(reviewed), *_accuracies(trial, columns, key)))
    return points


def _changes(lexicon: Lexicon) -> list[tuple[datetime, int, int | None]]:
    # The database's clock and the server's may differ, so a tag counts from its batch's closing.
    when = Case(When(tag__isnull=False, then=F("batch__closed_at")), default=F("at"))
    changes = ScoreChange.objects.filter(entry__lexicon=lexicon).annotate(when=when)
    return list(changes.order_by("when", "id").values_list("when", "entry_id", "score"))


def _moments(lexicon: Lexicon) -> list[Moment]:
    batches = list(lexicon.batches.filter(state=Batch.State.ACCEPTED).order_by("-closed_at"))
    shown = batches[:: len(batches) // (MOST_BATCHES + 1) + 1]
    events = [Moment(batch.closed_at, str(batch)) for batch in shown if batch.closed_at]
    events += [Moment(each.created_at, each.name, True) for each in lexicon.releases.all()]
    start = Moment(lexicon.created_at, _("Before review"))
    return [start, *sorted(events), Moment(timezone.now(), _("Now"))]


def _accuracies(trial: Trial, columns: Columns, key: str) -> tuple[float | None, float | None]:
    def judge() -> Arrays:
        return {"right": trial.on(columns.scored()).right}

    state = sha256(np.concatenate([*columns[1:], trial.positions]).tobytes()).hexdigest()
    right = kept(fingerprint("point", key, repr(trial.options), state), judge)["right"]
    unseen = right[held_out(trial.folds)]
    return share(right.sum(), len(right)), share(unseen.sum(), len(unseen))
