"""How fast people tag."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import pairwise

from django.db.models import OuterRef, Subquery

from annotation.models import Seat, SeatRole, Tag
from lexicon_app.models import Lexicon

# A shorter gap is a spreadsheet or a backlog arriving at once, and a longer one is a break.
SHORTEST_SECONDS, LONGEST_SECONDS = 0.2, 300
FEWEST_GAPS = 10


def words_per_hour(times: Sequence[datetime]) -> int | None:
    """From the times of one person's tags, in order. None if there are too few to tell."""
    gaps = ((later - earlier).total_seconds() for earlier, later in pairwise(times))
    at_work = [gap for gap in gaps if SHORTEST_SECONDS <= gap <= LONGEST_SECONDS]
    return round(3600 * len(at_work) / sum(at_work)) if len(at_work) >= FEWEST_GAPS else None


def pace_by_person(lexicon: Lexicon) -> dict[int, int | None]:
    """Words per hour of each linguist and rater, in the first round of their latest batch."""
    first_pass = Tag.objects.filter(round=1).exclude(role=SeatRole.EXPERT)
    seats = Seat.objects.filter(batch__lexicon=lexicon).exclude(role=SeatRole.EXPERT)
    own = first_pass.filter(batch=OuterRef("batch"), author=OuterRef("user")).order_by("-id")
    lasts = seats.order_by().values_list(Subquery(own.values("id")[:1]), "user_id", "batch_id")
    latest = {user: batch for _last, user, batch in sorted(row for row in lasts if row[0])}
    times = defaultdict(list)
    tags = first_pass.filter(batch__in=latest.values())
    for author, batch, at in tags.values_list("author_id", "batch_id", "at"):
        if latest.get(author) == batch:
            times[author].append(at)
    return {author: words_per_hour(sorted(each)) for author, each in times.items()}


def mean_pace(paces: Iterable[int | None]) -> int | None:
    known = list(filter(None, paces))
    return round(sum(known) / len(known)) if known else None
