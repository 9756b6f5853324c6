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
from typing import Any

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


def _unaccepted(viewer: User) -> QuerySet[Seat]:
    return Seat.objects.filter(user=viewer).exclude(batch__state=Batch.State.ACCEPTED)


def if_bound(viewer: User) -> User | None:
    """None for a supervisor from whom nothing is hidden now, whose queries are quicker to build.

    Ask once for each request, and pass the result on as the viewer.
    """
    return None if viewer.is_supervisor and not _unaccepted(viewer).exists() else viewer


def _blind_in(viewer: User) -> QuerySet[Batch]:
    own = _unaccepted(viewer).values("batch")
    blind = Seat.objects.filter(batch=OuterRef("pk"), role__in=(SeatRole.EXPERT, SeatRole.RATER))
    return Batch.objects.filter(Exists(blind), pk__in=own)


def _rating_in(viewer: User) -> QuerySet[Seat, int]:
    """The ids of the panels whose other answers this person may not see."""
    return _unaccepted(viewer).filter(role=SeatRole.RATER).values_list("batch", flat=True)


def _open_sample(viewer: User) -> QuerySet[Item]:
    """The words that this person tags blind now. A held panel counts, since it may go back."""
    as_expert = Q(role=SeatRole.EXPERT, batch__state__in=AT_WORK)
    as_rater = Q(role=SeatRole.RATER, batch__state__in=OPEN)
    batches = Seat.objects.current().filter(as_expert | as_rater, user=viewer).values("batch")
    dealt = Q(sampled_in=F("batch__round")) | Q(batch__protocol=PANEL)
    return Item.objects.filter(dealt, batch__in=batches).order_by()


def _with_checks(viewer: User) -> QuerySet[Seat, int]:
    """The ids of the open batches in which this person has been dealt hidden checks."""
    seats = Seat.objects.filter(user=viewer, batch__state__in=OPEN, batch__check_count__gt=0)
    return seats.exclude(role=SeatRole.EXPERT).values_list("batch", flat=True)


def _without_suggestions(viewer: User) -> QuerySet[Item]:
    """The words that this person is to tag with no suggestion."""
    seats = Seat.objects.current().filter(user=viewer, role=SeatRole.LINGUIST)
    hiding = seats.filter(batch__state__in=OPEN, batch__hides_suggestions=True)
    return Item.dealt.filter(batch__in=hiding.values("batch")).order_by()


def _has_whole_batch_hidden(viewer: User) -> bool:
    """Whether checks or hidden suggestions bind this person. Their conditions are slow to plan."""
    hiding = Q(batch__check_count__gt=0) | Q(batch__hides_suggestions=True)
    return Seat.objects.filter(hiding, user=viewer, batch__state__in=OPEN).exists()


def _shown_elsewhere(viewer: User) -> Exists:
    """Whether a tag or an item is another batch's, and so may tell such a word's suggestion."""
    items = _without_suggestions(viewer).filter(entry=OuterRef("entry"))
    return Exists(items.exclude(batch=OuterRef("batch")))


def among_checks(viewer: User | None) -> QuerySet[Item, int]:
    """The ids of this person's hidden checks, and of the words that they stand among.

    Whatever a page says of an entry's state or history must be the same for all of these.
    """
    items = Item.dealt.filter(batch__in=_with_checks(viewer)) if viewer else Item.dealt.none()
    return items.order_by().values_list("entry_id", flat=True)


def _drawing_again(viewer: User) -> QuerySet[Batch]:
    """The viewer's batches as linguist whose open sample holds words of earlier ones.

    Those words are no longer judged, so showing the other judged words would give them away.
    """
    own = _unaccepted(viewer).filter(role=SeatRole.LINGUIST).values("batch")
    return Batch.objects.filter(pk__in=own, state__in=AT_WORK, draws_again=True)


def _hidden(viewer: User | None) -> QuerySet[Item, int]:
    """The ids of the entries whose scores and suggestions this person may not see."""
    items = Item.dealt.none()
    if viewer:
        items = _open_sample(viewer)
        if _has_whole_batch_hidden(viewer):
            items |= Item.dealt.filter(batch__in=_with_checks(viewer))
            items |= _without_suggestions(viewer)
    return items.order_by().values_list("entry_id", flat=True)


def _hidden_variants(viewer: User | None) -> QuerySet[Entry, int]:
    """The ids of the spellings that were merged into hidden entries, whose past they share."""
    return Entry.objects.filter(merged_into__in=_hidden(viewer)).values_list("id", flat=True)


def visible_entries(viewer: User | None, lexicon: Lexicon | None = None) -> EntryQuerySet:
    """The entries that are not hidden: a lexicon's live ones, or else all that are published."""
    return _entries(lexicon).exclude(pk__in=_hidden(viewer))


def masked_entries(viewer: User | None, lexicon: Lexicon | None = None) -> EntryQuerySet:
    """For a list that keeps its hidden entries, which are marked `is_hidden`.

    Show `shown_score`, `shown_origin`, `shown_suggestion`, `shown_mean`, `shown_sd` and
    `shown_ratings`: they are empty on a hidden entry.
    """
    ids = _hidden(viewer)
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
    return Suggestion.objects.published().exclude(entry__in=_hidden(viewer))


def hidden_among(viewer: User | None, entry_ids: Iterable[int]) -> set[int]:
    """For the code that reads a frozen copy of scores, such as a release or a run."""
    hidden = set(_hidden(viewer))
    return hidden and hidden.union(_hidden_variants(viewer)).intersection(entry_ids)


def has_hidden_entries(viewer: User, lexicon: Lexicon) -> bool:
    return _hidden(viewer).filter(batch__lexicon=lexicon).exists()


def is_blind_anywhere(viewer: User) -> bool:
    """Whether a copy of everything would show this person what they must not see."""
    blind_in = _blind_in(viewer).exclude(state=Batch.State.CANCELLED)
    return blind_in.exists() or _without_suggestions(viewer).exists()


def visible_tags(viewer: User | None) -> QuerySet[Tag]:
    if viewer is None:
        return Tag.objects.all()
    tags = Tag.objects.all()
    if not viewer.is_supervisor:
        tags = tags.filter(batch__in=Batch.objects.visible_to(viewer))
    judged = Item.objects.filter(batch=OuterRef("batch"), entry=OuterRef("entry"), judged=True)
    for role in GATE_ROLES:
        blind_in = _unaccepted(viewer).exclude(role=role).values("batch")
        tags = tags.exclude(Q(batch__in=blind_in, role=role) & ~Exists(judged))
    tags = tags.exclude(batch__in=_drawing_again(viewer), role=SeatRole.EXPERT)
    tags = tags.exclude(Q(batch__in=_rating_in(viewer)) & ~Q(author=viewer))
    tags = tags.exclude(entry__in=_hidden_variants(viewer))
    if _has_whole_batch_hidden(viewer):
        tags = tags.exclude(entry__in=among_checks(viewer)).exclude(_shown_elsewhere(viewer))
    sample = _open_sample(viewer)
    being_written = sample.filter(
        entry=OuterRef("entry"), batch=OuterRef("batch"), sampled_in=OuterRef("round")
    )
    own_tag = Q(Exists(being_written), role=SeatRole.EXPERT)
    own_tag |= Q(batch__in=_rating_in(viewer).filter(batch__state__in=OPEN))
    return tags.exclude(Q(entry__in=sample.values("entry")) & ~own_tag)


def visible_items(viewer: User | None) -> QuerySet[Item]:
    """The items whose tags, suggestion and ruling this person may all see.

    The checks that they were dealt are among them, or a batch's list of words would mark those.
    """
    if viewer is None:
        return Item.objects.all()
    dealt_in = Seat.objects.filter(user=viewer).exclude(role=SeatRole.EXPERT).values("batch")
    items = Item.dealt.filter(Q(is_check=False) | Q(batch__in=dealt_in))
    if _has_whole_batch_hidden(viewer):
        sampled = Q(batch__in=_with_checks(viewer), judged=True)
        items = items.filter(sampled | ~Q(entry__in=among_checks(viewer)))
        items = items.exclude(_shown_elsewhere(viewer))
    if not viewer.is_supervisor:
        items = items.filter(batch__in=Batch.objects.visible_to(viewer))
    items = items.exclude(batch__in=_blind_in(viewer), judged=False).exclude(
        batch__in=_drawing_again(viewer)
    )
    items = items.exclude(entry__in=_hidden_variants(viewer))
    return items.exclude(entry__in=_open_sample(viewer).values("entry"))


def visible_words(judged: Round, viewer: User) -> list[dict[str, Any]]:
    """The words of a round's report, less any that are in the viewer's sample again."""
    return visible_words_by_round([judged], viewer)[judged]


def visible_words_by_round(
    rounds: Iterable[Round], viewer: User
) -> dict[Round, list[dict[str, Any]]]:
    """As `visible_words`, in the same few queries for any number of rounds."""
    rating_in = set(_rating_in(viewer))
    hidden = {*_open_sample(viewer).values_list("entry_id", flat=True), *_hidden_variants(viewer)}
    dealt_in = defaultdict(set)  # these are hidden in every batch but their own
    for items in among_checks(viewer), _without_suggestions(viewer):
        for entry, batch in items.values_list("entry_id", "batch_id"):
            dealt_in[entry].add(batch)
    return {
        judged: [
            word
            for word in judged.report["words"]
            if judged.batch_id not in rating_in
            and word["id"] not in hidden
            and dealt_in.get(word["id"], set()) <= {judged.batch_id}
        ]
        for judged in rounds
    }
