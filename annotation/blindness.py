"""What a person may not see yet. It follows the batch, not the rank, so supervisors are bound too.

Until a batch is accepted, anyone who has had a seat in it sees the other role's tags only on words
of judged samples. An expert sees no suggestion, accepted score, earlier tag or ruling for the words
of their open sample: those entries are hidden. So are all the words of a rater's open panel, and a
rater sees no other rater's tag until it is accepted. A viewer of `None` is a trusted command.

An open batch with hidden checks hides all its words from its linguist and raters, so that nothing
outside the tagging screen marks the checks. So does one that hides suggestions, from its linguist.

Pages, exports and routes get entries, suggestions, tags and items only from the functions here.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When

from annotation.models import (
    AT_WORK,
    GATE_ROLES,
    OPEN,
    PANEL,
    Batch,
    Item,
    Round,
    Seat,
    SeatRole,
    Tag,
)
from lexicon_app.lexicons.models import EntryQuerySet
from lexicon_app.models import Entry, Lexicon, Suggestion, User
from lexicon_app.quick import id_list


class _OwnSeat(NamedTuple):
    batch: int
    role: str
    ended: bool
    state: str
    check_count: int
    hides_suggestions: bool
    draws_again: bool


def _unaccepted_seats(viewer: User | None) -> list[_OwnSeat]:
    if viewer is None:
        return []
    seats = Seat.objects.filter(user=viewer).exclude(batch__state=Batch.State.ACCEPTED)
    of_batch = (f"batch__{name}" for name in _OwnSeat._fields[3:])
    return list(map(_OwnSeat._make, seats.values_list(*_OwnSeat._fields[:3], *of_batch)))


class _BlindBatches:
    """The ids of a person's unaccepted batches, by what each hides from them.

    Most of the lists are empty, and their conditions then stay out of a query.
    """

    def __init__(self, viewer: User | None) -> None:
        seats = _unaccepted_seats(viewer)
        linguist, expert, rater = (
            [s for s in seats if s.role == role]
            for role in (SeatRole.LINGUIST, SeatRole.EXPERT, SeatRole.RATER)
        )
        self.roles = {s.batch: s.role for s in seats}
        self.rating = [s.batch for s in rater]
        # They tag these blind now. A held panel counts, since it may go back.
        self.sampled = [s.batch for s in expert if s.state in AT_WORK and not s.ended]
        self.sampled += [s.batch for s in rater if s.state in OPEN and not s.ended]
        self.with_checks = [s.batch for s in linguist + rater if s.state in OPEN and s.check_count]
        self.without_suggestions = [
            s.batch for s in linguist if s.state in OPEN and s.hides_suggestions and not s.ended
        ]
        # The open sample holds words of earlier ones. Those are no longer judged, so showing the
        # linguist the other judged words would give them away.
        self.drawing_again = [s.batch for s in linguist if s.state in AT_WORK and s.draws_again]

    def blind_in(self) -> QuerySet[Batch]:
        blind = Seat.objects.filter(batch=OuterRef("pk")).exclude(role=SeatRole.LINGUIST)
        return Batch.objects.filter(Exists(blind), pk__in=id_list(self.roles))

    def open_sample(self) -> QuerySet[Item]:
        if not self.sampled:
            return Item.objects.none()
        dealt = Q(sampled_in=F("batch__round")) | Q(batch__protocol=PANEL)
        return Item.objects.filter(dealt, batch__in=id_list(self.sampled)).order_by()

    def hidden(self) -> QuerySet[Item, int]:
        """The ids of the entries whose scores and suggestions this person may not see."""
        items = self.open_sample() | _dealt_in(self.with_checks + self.without_suggestions)
        return _entry_ids(items)

    def hidden_variants(self) -> QuerySet[Entry, int]:
        """The ids of the spellings that were merged into hidden entries, whose past they share."""
        variants = Entry.objects.none()
        if self.sampled or self.with_checks or self.without_suggestions:
            variants = Entry.objects.filter(merged_into__in=self.hidden())
        return variants.values_list("id", flat=True)

    def shown_elsewhere(self) -> Exists:
        """Whether a tag or an item is another batch's, and so may tell a hidden suggestion."""
        items = _dealt_in(self.without_suggestions).filter(entry=OuterRef("entry"))
        return Exists(items.exclude(batch=OuterRef("batch")))


def _dealt_in(batch_ids: list[int]) -> QuerySet[Item]:
    items = Item.dealt.order_by()
    return items.filter(batch__in=id_list(batch_ids)) if batch_ids else items.none()


def _entry_ids(items: QuerySet[Item]) -> QuerySet[Item, int]:
    return items.order_by().values_list("entry_id", flat=True)


def among_checks(viewer: User | None) -> QuerySet[Item, int]:
    """The ids of this person's hidden checks, and of the words that they stand among.

    Whatever a page says of an entry's state or history must be the same for all of these.
    """
    return _entry_ids(_dealt_in(_BlindBatches(viewer).with_checks))


def visible_entries(viewer: User | None, lexicon: Lexicon | None = None) -> EntryQuerySet:
    """The entries that are not hidden: a lexicon's live ones, or else all that are published."""
    return _entries(lexicon).exclude(pk__in=_BlindBatches(viewer).hidden())


def masked_entries(viewer: User | None, lexicon: Lexicon | None = None) -> EntryQuerySet:
    """For a list that keeps its hidden entries, which are marked `is_hidden`.

    Show `shown_score`, `shown_origin`, `shown_suggestion`, `shown_mean`, `shown_sd` and
    `shown_ratings`: they are empty on a hidden entry.
    """
    ids = _BlindBatches(viewer).hidden()
    hidden = Q(pk__in=ids if ids.exists() else [])  # the subquery is slow to write seven times
    entries = _entries(lexicon).with_suggestion(suggested="folded")
    return entries.annotate(
        is_hidden=Case(When(hidden, then=True), default=False),
        **{
            f"shown_{name}": Case(When(hidden, then=None), default=name)
            for name in ("score", "mean", "sd", "ratings")
        },
        shown_origin=Case(When(hidden, then=Value("")), default="origin"),
        shown_suggestion=Case(When(hidden, then=None), default="suggested"),
    )


def _entries(lexicon: Lexicon | None) -> EntryQuerySet:
    return lexicon.entries if lexicon else Entry.objects.published()


def visible_suggestions(viewer: User | None) -> QuerySet[Suggestion]:
    return Suggestion.objects.published().exclude(entry__in=_BlindBatches(viewer).hidden())


def hidden_among(viewer: User | None, entry_ids: Iterable[int]) -> set[int]:
    """For the code that reads a frozen copy of scores, such as a release or a run."""
    own = _BlindBatches(viewer)
    hidden = set(own.hidden())
    return hidden and hidden.union(own.hidden_variants()).intersection(entry_ids)


def has_hidden_entries(viewer: User, lexicon: Lexicon) -> bool:
    return _BlindBatches(viewer).hidden().filter(batch__lexicon=lexicon).exists()


def is_blind_anywhere(viewer: User) -> bool:
    """Whether a copy of everything would show this person what they must not see."""
    own = _BlindBatches(viewer)
    blind_in = own.blind_in().exclude(state=Batch.State.CANCELLED)
    return bool(own.without_suggestions) or blind_in.exists()


def visible_tags(viewer: User | None) -> QuerySet[Tag]:
    own, tags = _BlindBatches(viewer), Tag.objects.all()
    if viewer and not viewer.is_supervisor:
        tags = tags.filter(batch__in=Batch.objects.visible_to(viewer))
    for role in GATE_ROLES:
        if blind_in := [batch for batch, theirs in own.roles.items() if theirs != role]:
            judged = Item.objects.filter(batch=OuterRef("batch"), entry=OuterRef("entry"))
            is_judged = Exists(judged.filter(judged=True))
            tags = tags.exclude(Q(batch__in=id_list(blind_in), role=role) & ~is_judged)
    if own.drawing_again:
        tags = tags.exclude(batch__in=id_list(own.drawing_again), role=SeatRole.EXPERT)
    if own.rating:
        tags = tags.exclude(Q(batch__in=id_list(own.rating)) & ~Q(author=viewer))
    if own.with_checks:
        tags = tags.exclude(entry__in=_entry_ids(_dealt_in(own.with_checks)))
    if own.without_suggestions:
        tags = tags.exclude(own.shown_elsewhere())
    if own.sampled:
        sample = own.open_sample()
        being_written = sample.filter(
            entry=OuterRef("entry"), batch=OuterRef("batch"), sampled_in=OuterRef("round")
        )
        own_tag = Q(Exists(being_written), role=SeatRole.EXPERT)
        own_tag |= Q(batch__in=Batch.objects.open().filter(pk__in=id_list(own.rating)))
        tags = tags.exclude(Q(entry__in=_entry_ids(sample)) & ~own_tag)
    return tags.exclude(entry__in=own.hidden_variants())


def visible_items(viewer: User | None) -> QuerySet[Item]:
    """The items whose tags, suggestion and ruling this person may all see.

    The checks that they were dealt are among them, or a batch's list of words would mark those.
    """
    if viewer is None:
        return Item.objects.all()
    own = _BlindBatches(viewer)
    dealt_in = Seat.objects.filter(user=viewer).exclude(role=SeatRole.EXPERT).values("batch")
    items = Item.dealt.filter(Q(is_check=False) | Q(batch__in=dealt_in))
    if not viewer.is_supervisor:
        items = items.filter(batch__in=Batch.objects.visible_to(viewer))
    if not own.roles:
        return items
    if own.with_checks:
        sampled = Q(batch__in=id_list(own.with_checks), judged=True)
        items = items.filter(sampled | ~Q(entry__in=_entry_ids(_dealt_in(own.with_checks))))
    if own.without_suggestions:
        items = items.exclude(own.shown_elsewhere())
    items = items.exclude(batch__in=own.blind_in(), judged=False)
    items = items.exclude(batch__in=id_list(own.drawing_again))
    items = items.exclude(entry__in=own.hidden_variants())
    return items.exclude(entry__in=_entry_ids(own.open_sample()))


def visible_words(judged: Round, viewer: User) -> list[dict[str, Any]]:
    """The words of a round's report, less any that are in the viewer's sample again."""
    return visible_words_by_round([judged], viewer)[judged]


def visible_words_by_round(
    rounds: Iterable[Round], viewer: User
) -> dict[Round, list[dict[str, Any]]]:
    """As `visible_words`, in the same few queries for any number of rounds."""
    own = _BlindBatches(viewer)
    hidden = {*_entry_ids(own.open_sample()), *own.hidden_variants()}
    dealt_in = defaultdict(set)  # these are hidden in every batch but their own
    items = _dealt_in(own.with_checks + own.without_suggestions)
    for entry, batch in items.values_list("entry_id", "batch_id"):
        dealt_in[entry].add(batch)
    return {
        judged: [
            word
            for word in ([] if judged.batch_id in own.rating else judged.report["words"])
            if word["id"] not in hidden
            and (word["id"] not in dealt_in or dealt_in[word["id"]] == {judged.batch_id})
        ]
        for judged in rounds
    }
