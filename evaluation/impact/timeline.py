"""Accuracy as batches were accepted and releases made, replayed from the history of the scores."""

import math
from collections import deque
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from django.db.models import Case, F, FloatField, Q, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.models import Release, ScoreChange
from annotation.score_columns import Columns, columns_of, scores_of_release, suggestion_field
from evaluation.runs.familiarity import learning_from, reviewed_on, unseen_texts
from evaluation.runs.record import Trial
from lexicon_app.lexicons.models import RULED_NO_SCORE, suggestion_that_counts
from lexicon_app.models import Lexicon
from tarazu_core.scoring.metrics import share
from tarazu_core.scoring.options import TPW_TNW, Options
from tarazu_core.scoring.sampling import FEWEST_HELD_OUT
from tarazu_core.text.analysis import Mask

MOST_BATCHES = 20  # evenly spread; releases are all shown


class Moment(NamedTuple):
    at: datetime
    name: str
    release: Release | None = None


class Point(NamedTuple):
    moment: Moment
    reviewed: int
    accuracy: float | None
    held_out: float | None


def timeline(lexicon: Lexicon, trial: Trial) -> list[Point]:
    """Today's entries and suggestions, with the scores that people had given by each moment.

    A release is measured by its own frozen scores, as a run of it would be.
    """
    columns = columns_of(lexicon.entries, trial.options)
    listing, accepted, suggested = columns
    place = {entry: at for at, entry in enumerate(listing.ids)}
    if trial.options.scores == "all":  # a suggestion counted until its word was ruled “No score”
        hint = suggestion_that_counts(suggestion_field(trial.options))
        ruled = lexicon.entries.filter(RULED_NO_SCORE).values_list("id", hint)
        for entry, score in ruled:
            if entry in place:
                suggested[place[entry]] = score
    changes = deque(change for change in _changes(lexicon, trial.options) if change[1] in place)
    # An accepted score with no history was adopted from a file, and counts from the start.
    adopted = _adopted_scores(lexicon)
    for _at, entry, _score in changes:
        accepted[place[entry]] = np.nan if adopted[entry] is None else adopted[entry]

    digests = trial.corpus.digest, *reviewed_on(lexicon, trial.corpus)
    unseen = unseen_texts(trial.corpus, digests)[trial.positions]
    if learning_from(lexicon, trial.corpus, trial.options):
        unseen[:] = False  # learning holds no text out
    judge, reviewed, points = _Judge(trial, columns), set(), []
    for moment in _moments(lexicon):
        while changes and changes[0][0] <= moment.at:
            _at, entry, score = changes.popleft()
            accepted[place[entry]] = np.nan if score is None else score
            if score is None:
                suggested[place[entry]] = np.nan
            reviewed.add(entry)
        release = moment.release
        right = (
            trial.on(scores_of_release(release, trial.options)).right if release else judge.right()
        )
        held_out = float(right[unseen].mean()) if unseen.sum() >= FEWEST_HELD_OUT else None
        points.append(Point(moment, len(reviewed), share(right.sum(), len(right)), held_out))
    return points


class _Judge:
    """Judges the texts by columns that change, and matches again only if other entries count."""

    def __init__(self, trial: Trial, columns: Columns) -> None:
        self.trial, self.columns = trial, columns
        self._match()

    def right(self) -> Mask:
        scores = self.columns.scores()
        if (np.isnan(scores) != self.unscored).any():
            self._match()
        _totals, predicted = self.trial.judge(self.matches, scores[self.used])
        return predicted == self.trial.labels

    def _match(self) -> None:
        self.unscored = np.isnan(self.columns.scores())
        listing = self.columns.scored().listing
        self.matches = self.trial.matches(listing, self.trial.key_of(listing))
        self.used = np.isin(self.columns.listing.ids, self.matches.entry_ids)


def _adopted_scores(lexicon: Lexicon) -> dict[int, int | None]:
    """What files had given the entries that people have scored since."""
    newest_first = ScoreChange.objects.filter(entry__lexicon=lexicon).order_by("-id")
    return dict(newest_first.values_list("entry", "imported_before"))


def _changes(lexicon: Lexicon, options: Options) -> list[tuple[datetime, int, float | None]]:
    # The database's clock and the server's may differ, so a tag counts from its batch's closing.
    by_a_tag = Q(tag__isnull=False, batch__isnull=False)
    when = Case(When(by_a_tag, then=F("batch__closed_at")), default=F("at"))
    mean = Coalesce("mean", "score", output_field=FloatField())
    score = F("score") if options.method == TPW_TNW else mean
    changes = ScoreChange.objects.filter(entry__lexicon=lexicon).annotate(when=when)
    return list(changes.order_by("when", "id").values_list("when", "entry_id", score))


def _moments(lexicon: Lexicon) -> list[Moment]:
    batches = list(lexicon.batches.accepted().order_by("-closed_at"))
    shown = batches[:: len(batches) // (MOST_BATCHES + 1) + 1]
    events = [Moment(batch.closed_at, str(batch)) for batch in shown if batch.closed_at]
    events += [Moment(each.created_at, each.name, each) for each in lexicon.releases.all()]
    start = Moment(lexicon.created_at, _("Before review"))
    return [start, *sorted(events, key=lambda event: event.at), Moment(timezone.now(), _("Now"))]


class Chart:
    """Evenly spaced steps across, and shares from 0 to 1 upwards."""

    width, height = 640, 260
    left, right, top, bottom = 44, 600, 24, 228

    def __init__(self, steps: int, shares: Sequence[float]) -> None:
        self.steps = steps
        spread = 100 * (max(shares) - min(shares))
        self.tick = next(tick for tick in (1, 2, 5, 10, 20) if spread <= 5 * tick)
        self.low = min(math.floor(100 * min(shares) / self.tick) * self.tick, 100 - self.tick)
        self.high = max(math.ceil(100 * max(shares) / self.tick) * self.tick, self.low + self.tick)

    def x(self, step: int) -> int:
        return round(self.left + (self.right - self.left) * step / max(self.steps - 1, 1))

    def y(self, share: float) -> int:
        rise = (100 * share - self.low) / (self.high - self.low)
        return round(self.bottom - (self.bottom - self.top) * rise)

    def line(self, shares: Sequence[float | None]) -> str:
        """The `points` of an SVG polyline."""
        known = ((step, share) for step, share in enumerate(shares) if share is not None)
        return " ".join(f"{self.x(step)},{self.y(share)}" for step, share in known)

    @property
    def ticks(self) -> list[tuple[int, int]]:
        """Each percentage to be marked, with its height."""
        return [(at, self.y(at / 100)) for at in range(self.low, self.high + 1, self.tick)]
