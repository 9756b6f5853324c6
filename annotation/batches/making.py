"""Making batches."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, Max, OuterRef
from django.utils.translation import gettext as _

from annotation.gold.checks import Dealt, with_checks
from annotation.gold.practice import check_qualified
from annotation.models import Batch, BatchEvent, Item, Seat, SeatRole
from annotation.protocols import protocol_of
from lexicon_app.bulk import chunks, insert_rows
from lexicon_app.lexicons.models import MOST_FREQUENT, RULED_NO_SCORE, EntryQuerySet
from lexicon_app.models import Entry, Lexicon, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.statistics.odds import sample_size

USUAL_SIZE = 500
LARGEST_SIZE = 5000
LOOK_AHEAD = 100  # families passed over in search of one that fills a batch exactly


class _Member(NamedTuple):
    family: str
    suggestion_id: int | None
    is_busy: bool
    score: int | None
    ratings: int


def in_open_batch() -> Exists:
    return Exists(Item.objects.filter(entry=OuterRef("pk"), is_open=True))


def unbatched(lexicon: Lexicon) -> EntryQuerySet:
    """The entries that wait for a batch, the most frequent first.

    They have no score and no open batch, await no ruling, and were not ruled “No score”.
    """
    entries = lexicon.entries.filter(~in_open_batch(), ~RULED_NO_SCORE, origin="")  # indexed
    awaiting = Item.objects.filter(awaits_ruling=True).values("entry")
    return entries.exclude(pk__in=awaiting).order_by(MOST_FREQUENT, "id")


def free_among(lexicon: Lexicon, entry_ids: Sequence[int]) -> list[int]:
    """Those of the entries that can go into a new batch, in the order given."""
    free = Entry.objects.live().filter(~in_open_batch()).values_list("id", "lexicon_id")
    owners = dict(row for some in chunks(entry_ids) for row in free.filter(pk__in=some))
    return [pk for pk in dict.fromkeys(entry_ids) if owners.get(pk) == lexicon.pk]


def check_person(person: User, role: SeatRole) -> None:
    if not person.is_active:
        raise TarazuError(_("%s has been removed and cannot be given work.") % person)
    if role == SeatRole.EXPERT and not person.can_be_expert:
        raise TarazuError(_("%s is not an expert or a supervisor.") % person)


def make_batches(
    lexicon: Lexicon,
    entry_ids: Sequence[int] | None = None,
    *,
    linguists: Sequence[User],
    expert: User | None,
    by: User | None,
    size: int = USUAL_SIZE,
    share: int | None = None,
    purpose: str = "",
    hide_suggestions: bool = False,
) -> list[Batch]:
    """Split the entries, in their order, and deal the batches to the linguists in turn.

    With no linguist, the expert audits the accepted scores as they stand. A batch that hides
    suggestions is dealt none, and blindness.py keeps the lexicon's own from its linguist.
    """
    require_supervisor(by)
    check_people(linguists, expert)
    for person in linguists:
        check_qualified(lexicon, person)
    members = members_of(lexicon, entry_ids)
    if not linguists and any(member.score is None for member in members.values()):
        raise TarazuError(_("Choose a linguist. Only words that have a score can be audited."))

    batches = []
    parts = split(((pk, member.family) for pk, member in members.items()), size)
    for part, linguist in zip(parts, cycle(linguists or [None]), strict=False):
        batch = Batch(lexicon=lexicon, purpose=purpose[:200])
        batch.size, batch.hides_suggestions = len(part), hide_suggestions and bool(linguist)
        batch.sample_size = sample_size(len(part), share or lexicon.sample_share) if expert else 0
        people = [(linguist, SeatRole.LINGUIST), (expert, SeatRole.EXPERT)]
        seats = [Seat(user=person, role=role) for person, role in people if person]
        items = [
            (pk, None if batch.hides_suggestions else members[pk].suggestion_id) for pk in part
        ]
        create_batch(batch, seats, items, by)
        batches.append(batch)
    return batches


def check_people(linguists: Sequence[User], expert: User | None) -> None:
    if not linguists and not expert:
        raise TarazuError(_("Choose a linguist."))
    if expert in linguists:
        raise TarazuError(_("The linguist and the expert of a batch must be two people."))
    for linguist in linguists:
        check_person(linguist, SeatRole.LINGUIST)
    if expert:
        check_person(expert, SeatRole.EXPERT)


def members_of(lexicon: Lexicon, entry_ids: Sequence[int] | None) -> dict[int, _Member]:
    """The entries in their order, or else all that wait. Each must be free for a new batch."""
    if entry_ids is None:
        entry_ids = list(unbatched(lexicon).values_list("id", flat=True))
    members = _members(lexicon, entry_ids)
    if not entry_ids:
        raise TarazuError(_("There are no words to put into a batch."))
    for pk in entry_ids:
        if pk not in members:
            raise TarazuError(_("Entry %d is not in this lexicon.") % pk)
        if members[pk].is_busy:
            raise Conflict(_("Entry %d is already in an open batch.") % pk)
    return {pk: members[pk] for pk in entry_ids}


def _members(lexicon: Lexicon, entry_ids: Sequence[int]) -> dict[int, _Member]:
    stem = lexicon.language_rules.stem
    entries = Entry.objects.live().with_suggestion(hint="id").annotate(busy=in_open_batch())
    # The lexicon is checked here, not in SQL, where it would tempt SQLite away from the ids.
    columns = ("id", "lexicon_id", "key", "sense", "hint", "busy", "score", "ratings")
    return {
        pk: _Member(sense or stem(key), *rest)
        for some in chunks(entry_ids)
        for pk, owner, key, sense, *rest in entries.filter(pk__in=some).values_list(*columns)
        if owner == lexicon.pk
    }


def create_batch(
    batch: Batch, seats: list[Seat], items: list[tuple[int, int | None]], by: User | None
) -> None:
    """Save the batch and open its first round. An item is an entry's id and its suggestion's."""
    dealt = with_checks(batch.lexicon, [Dealt(*item) for item in items], seats)
    batch.check_count = len(dealt) - len(items)
    try:
        _create(batch, seats, dealt, by)
    except IntegrityError:
        raise Conflict(_("Somebody else is putting these words into batches.")) from None


@transaction.atomic
def _create(batch: Batch, seats: list[Seat], dealt: list[Dealt], by: User | None) -> None:
    """One transaction for each batch, so that making hundreds stalls no linguist."""
    Lexicon.objects.locked(batch.lexicon_id).refuse_if_archived()
    _check_not_undone(dealt)
    batch.number = (batch.lexicon.batches.aggregate(last=Max("number"))["last"] or 0) + 1
    batch.save()
    rows = ((batch.pk, not item.is_check, *item) for item in dealt)
    insert_rows(Item, ["batch_id", "is_open", *Dealt._fields], rows)
    batch.seats.add(*seats, bulk=False)
    protocol_of(batch).open_round(batch)
    batch.record(BatchEvent.Kind.CREATED, by)


def _check_not_undone(dealt: list[Dealt]) -> None:
    """Undoing an import takes the lexicon's lock too, so it is either over or yet to come."""
    entries = {item.entry_id for item in dealt}
    suggestions = {item.suggestion_id for item in dealt if item.suggestion_id}
    found = Entry.objects.published().filter(pk__in=entries).count()
    found += Suggestion.objects.published().filter(pk__in=suggestions).count()
    if found < len(entries) + len(suggestions):
        raise Conflict(_("An import of these words has just been undone. Choose the words again."))


def batch_count(total: int, size: int) -> int:
    """The number that makes batches nearest to `size`, with none above the largest size."""
    return max(1, (2 * total + size) // (2 * size), -(-total // LARGEST_SIZE))


def split(members: Iterable[tuple[int, Hashable]], size: int) -> Iterator[list[int]]:
    """Batches of nearly equal length, about `size`, from (id, family) pairs in order of priority.

    A family stays together, at its first member's place, unless it is larger than a batch.
    """
    families: dict[Hashable, list[int]] = {}
    for member, family in members:
        families.setdefault(family, []).append(member)
    waiting = deque(families.values())
    left = sum(map(len, waiting))
    batches_left = batch_count(left, size)
    while left:
        batch = _fill(waiting, room=min(LARGEST_SIZE, -(-left // batches_left)))
        left, batches_left = left - len(batch), max(1, batches_left - 1)
        yield batch


def _fill(waiting: deque[list[int]], room: int) -> list[int]:
    batch: list[int] = []
    passed_over: list[list[int]] = []
    while waiting and len(batch) < room and len(passed_over) < LOOK_AHEAD:
        family, free = waiting.popleft(), room - len(batch)
        if len(family) <= free:
            batch += family
        elif len(family) > room:
            batch += family[:free]
            passed_over.append(family[free:])
        else:
            passed_over.append(family)
    waiting.extendleft(reversed(passed_over))
    return batch
