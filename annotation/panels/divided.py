"""The words that divided a panel, and asking more raters about them."""

from collections.abc import Sequence

from annotation.batches.making import in_open_batch
from annotation.blindness import visible_entries
from annotation.models import Seat, SeatRole, Tag
from annotation.ratings import people_set_aside
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Lexicon, Origin, User

DIVIDED_SD = 1.0  # as in 0, 1, 2
MORE_RATERS = 2


def divided_words(lexicon: Lexicon, viewer: User | None) -> EntryQuerySet:
    """Those that still need a decision, most divided first: not ruled, kept or in a batch."""
    entries = visible_entries(viewer, lexicon).filter(origin=Origin.PANEL, sd__gte=DIVIDED_SD)
    kept = lexicon.dismissals.standing().filter(reason="divided", kept=True).values("entry_id")
    return entries.exclude(pk__in=kept).filter(~in_open_batch()).order_by("-sd", "id")


def fresh_raters(lexicon: Lexicon, entry_ids: Sequence[int]) -> list[User]:
    """People who have rated none of these words, the lexicon's own raters first."""
    asked = Tag.objects.filter(entry__in=entry_ids, role=SeatRole.RATER).values("author")
    able = User.objects.active().exclude(pk__in=asked).exclude(pk__in=people_set_aside(lexicon))
    seats = Seat.objects.filter(batch__lexicon=lexicon, role=SeatRole.RATER)
    known = set(seats.values_list("user", flat=True))
    people = [person for person in able if person.pk in known or not person.is_supervisor]
    people.sort(key=lambda person: (person.pk not in known, person.can_be_expert))
    return people[:MORE_RATERS]
