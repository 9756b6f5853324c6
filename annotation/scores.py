"""The one place where people's work changes an accepted score, so that none lacks its history."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from annotation.models import Batch, ScoreChange
from lexicon_app.bulk import insert_rows
from lexicon_app.models import Entry


class Scored(NamedTuple):
    entry_id: int
    score: int | None
    origin: str
    tag_id: int | None = None
    ruling_id: int | None = None


def set_scores(batch: Batch | None, scores: Iterable[Scored]) -> None:
    rows, alike = [], defaultdict(list)
    for scored in scores:
        rows.append((batch.pk if batch else None, *scored))
        alike[scored.score, "" if scored.score is None else scored.origin].append(scored.entry_id)
    for (score, origin), entry_ids in alike.items():
        Entry.objects.filter(pk__in=entry_ids).update(score=score, origin=origin)
    insert_rows(ScoreChange, ["batch_id", *Scored._fields], rows)
