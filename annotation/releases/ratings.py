"""The ratings behind a release's scores, with nothing that says who gave them."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Min

from annotation.blindness import visible_tags
from annotation.models import Batch, SeatRole
from annotation.ratings import merged_ids, people_set_aside
from lexicon_app.models import Lexicon
from tarazu_core.releases.rows import Released


def rating_rows(lexicon: Lexicon, entries: Sequence[Released]) -> Iterator[tuple[Any, ...]]:
    """As RATING_FIELDS: each accepted gate's current tags, and the answers that panels pool."""
    tags = visible_tags(None).filter(batch__lexicon=lexicon)
    by_first_tag = tags.values("author").annotate(first=Min("id")).order_by("first")
    names = {row["author"]: f"rater-{number}" for number, row in enumerate(by_first_tag, 1)}
    counted = tags.filter(batch__state=Batch.State.ACCEPTED, current_in__isnull=False).exclude(
        role=SeatRole.RATER, author__in=people_set_aside(lexicon)
    )
    rows = counted.order_by("id").values_list(
        "entry", "author", "role", "score", "flag", "batch__number", "round"
    )
    given: dict[int, dict[Any, tuple[Any, ...]]] = {}
    merged = merged_ids(lexicon)
    for entry, author, role, score, flag, batch, round_number in rows.iterator():
        # A rater's later answer replaces their earlier one, in whichever panel.
        rating = names[author], role, score, flag, batch, round_number
        key = author if role == SeatRole.RATER else (batch, role, entry)
        given.setdefault(merged.get(entry, entry), {})[key] = rating
    for each in entries:
        for rating in given.get(each.entry_id, {}).values():
            yield each.spelling, each.pos, each.sense, *rating
