"""How fast linguists tag."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from django.db.models import OuterRef, Subquery

from annotation.models import Side, Tag
from lexicon_app.models import Lexicon

# A shorter gap is a spreadsheet or a backlog arriving at once, and a longer one is a break.
SHORTEST_SECONDS, LONGEST_SECONDS = 0.2, 300
FEWEST_GAPS = 10


def words_per_hour(times: Sequence[datetime]) -> int | None:
    """From the times of one person's answers, in order. None if there are too few to tell."""
    gaps = ((later - earlier).total_seconds() for earlier, later in pairwise(times))
    at_work = [gap for gap in gaps if SHORTEST_SECONDS <= gap <= LONGEST_SECONDS]
    return round(3600 * len(at_work) / sum(at_work)) if len(at_work) >= FEWEST_GAPS else None


def pace_by_linguist(lexicon: Lexicon) -> dict[int, int | None]:
    """Each linguist's words per hour, in the first round of the batch that they last tagged in."""
    first_pass = Tag.objects.filter(side=Side.LINGUIST, round=1)
    last_tag = first_pass.filter(batch=OuterRef("pk")).order_by("-id").values("id")[:1]
    started = lexicon.batches.annotate(last=Subquery(last_tag)).exclude(last=None)
    latest = dict(started.order_by("last").values_list("linguist_id", "id"))
    times = defaultdict(list)
    for author, at in first_pass.filter(batch__in=latest.values()).values_list("author_id", "at"):
        times[author].append(at)
    return {author: words_per_hour(sorted(own)) for author, own in times.items()}
