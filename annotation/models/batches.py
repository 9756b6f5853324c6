"""Batches: their words, their people and their tags."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from django.db import models
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Entry, Lexicon, PartOfSpeech, Score, Suggestion, User
from tarazu_core.scale import SCALE


class SeatRole(models.TextChoices):
    LINGUIST = "linguist", _("linguist")
    EXPERT = "expert", _("expert")
    RATER = "rater", _("rater")


GATE_ROLES = (SeatRole.LINGUIST, SeatRole.EXPERT)
GATE, PANEL = "gate", "panel"  # the keys of protocols.PROTOCOLS


class State(models.TextChoices):
    TAGGING = "tagging", _("Being tagged")
    RETURNED = "returned", _("Returned")
    HELD = "held", _("Held")
    ACCEPTED = "accepted", _("Accepted")
    CANCELLED = "cancelled", _("Cancelled")


AT_WORK = (State.TAGGING, State.RETURNED)  # a round is open
OPEN = (*AT_WORK, State.HELD)


M = TypeVar("M", bound=models.Model)


class WithoutChecks(models.Manager[M]):
    """The default manager of items and tags, so that nothing counts a hidden check by mistake."""

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(is_check=False)


class BatchQuerySet(models.QuerySet["Batch"]):
    def open(self) -> "BatchQuerySet":
        return self.filter(state__in=OPEN)

    def accepted(self) -> "BatchQuerySet":
        return self.filter(state=State.ACCEPTED)

    def tagged_by(self, user: User, role: str | None = None) -> "BatchQuerySet":
        """The batches in which this person has a seat now."""
        seats = Seat.objects.current().filter(user=user)
        return self.filter(pk__in=(seats.filter(role=role) if role else seats).values("batch"))

    def with_role(self, role: str) -> "BatchQuerySet":
        return self.filter(Exists(Seat.objects.filter(batch=OuterRef("pk"), role=role)))

    def visible_to(self, user: User) -> "BatchQuerySet":
        if user.is_supervisor:
            return self.all()
        return self.filter(Exists(Seat.objects.filter(batch=OuterRef("pk"), user=user)))

    def locked(self, batch_id: int) -> "Batch":
        """Every change starts here, so two people acting at once take turns."""
        return self.select_for_update(of=["self"]).select_related("lexicon").get(pk=batch_id)

    def with_people(self) -> "BatchQuerySet":
        seats = Seat.objects.select_related("user")
        return self.select_related("lexicon").prefetch_related(Prefetch("seats", seats))

    def with_progress(self) -> "BatchQuerySet":
        """As `with_people`, and each seat has `done`."""
        seats = Seat.objects.with_progress().select_related("user")
        return self.select_related("lexicon").prefetch_related(Prefetch("seats", seats))


class Batch(models.Model):
    State = State

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="batches")
    number = models.PositiveIntegerField()
    purpose = models.CharField(max_length=200, blank=True)
    protocol = models.CharField(max_length=8, default=GATE)
    size = models.PositiveIntegerField()
    sample_size = models.PositiveIntegerField()
    check_count = models.PositiveSmallIntegerField(db_default=0, default=0)  # not part of the size
    hides_suggestions = models.BooleanField(db_default=False, default=False)  # from its linguist
    state = models.CharField(max_length=9, choices=State, default=State.TAGGING)
    round = models.PositiveIntegerField(default=0)
    draws_again = models.BooleanField(default=False)  # the sample has words of an earlier one
    version = models.PositiveIntegerField(default=0)  # rises with each event
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    objects = BatchQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        verbose_name_plural = _("batches")
        constraints = [
            models.UniqueConstraint(fields=["lexicon", "number"], name="one_batch_per_number"),
        ]

    def __str__(self) -> str:
        return gettext("Batch %d") % self.number

    def get_absolute_url(self) -> str:
        return reverse("batch", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def is_at_work(self) -> bool:
        return self.state in AT_WORK

    @property
    def is_panel(self) -> bool:
        return self.protocol == PANEL

    @property
    def would_draw_again(self) -> bool:
        """Whether too few fresh words are left for another round's sample."""
        return (self.round + 1) * self.sample_size > self.size

    @property
    def dealt_items(self) -> models.QuerySet["Item"]:
        """Its words and its hidden checks."""
        return self.items(manager="dealt").all()

    @property
    def current_seats(self) -> list["Seat"]:
        return [seat for seat in self.seats.all() if not seat.ended]

    def seat_of(self, user: User) -> "Seat | None":
        """This person's seat, even if it has ended."""
        return next((seat for seat in self.seats.all() if seat.user_id == user.pk), None)

    def seat_as(self, role: str) -> "Seat | None":
        return next((seat for seat in self.current_seats if seat.role == role), None)

    @property
    def linguist(self) -> User | None:
        """None in a panel, and in an audit of imported scores."""
        seat = self.seat_as(SeatRole.LINGUIST)
        return seat.user if seat else None

    @property
    def expert(self) -> User | None:
        """None in a panel, and in a single-annotated batch."""
        seat = self.seat_as(SeatRole.EXPERT)
        return seat.user if seat else None

    def takes_tags_from(self, user: User) -> bool:
        seat = self.seat_of(user)
        return seat is not None and self.is_at_work and not (seat.ended or seat.submitted)

    def last_hold(self) -> "BatchEvent | None":
        """Why the batch was last held, whatever has happened to it since."""
        return self.events.filter(kind__startswith="held-").last()

    def record(self, kind: str, by: User | None = None, reason: str = "", detail: str = "") -> None:
        """Save the batch, with what has just happened to it."""
        self.version += 1
        self.save()
        own = by is not None and self.seat_of(by) is not None
        self.events.create(kind=kind, by=by, own_batch=own, reason=reason, detail=detail)


class SeatQuerySet(models.QuerySet["Seat"]):
    def current(self) -> "SeatQuerySet":
        return self.filter(ended=False)

    def with_progress(self) -> "SeatQuerySet":
        """Annotate `done`, the number of words that the seat has tagged for this round."""
        tags = Tag.given.filter(_stands_in(OuterRef("batch__round")), current_in=OuterRef("pk"))
        count = tags.values("current_in").annotate(n=Count("*")).values("n")
        return self.annotate(done=Coalesce(Subquery(count), 0))


def _stands_in(round_number: int | OuterRef) -> Q:
    """A tag carries over from round to round, but the expert starts afresh."""
    return Q(round=round_number) | ~Q(role=SeatRole.EXPERT)


class Seat(models.Model):
    """One person's place in a batch.

    Handing over ends the seat. Its person stays blind to the other seats, and can never take one.
    """

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    role = models.CharField(max_length=8, choices=SeatRole)
    submitted = models.BooleanField(default=False)  # in the batch's latest round
    ended = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["-role", "id"]  # the linguist comes before the expert
        constraints = [models.UniqueConstraint(fields=["batch", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.batch}"

    @property
    def word_count(self) -> int:
        batch = self.batch
        return batch.sample_size if self.role == SeatRole.EXPERT else batch.size + batch.check_count

    def tags_this_round(self) -> models.QuerySet["Tag"]:
        return Tag.given.filter(_stands_in(self.batch.round), current_in=self)


class Item(models.Model):
    """An entry in a batch."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="items", db_index=False)
    # The suggestion when the batch was made: the one that the linguist is shown.
    suggestion = models.ForeignKey(Suggestion, models.SET_NULL, null=True, related_name="+")
    is_open = models.BooleanField(db_default=True)
    sampled_in = models.PositiveIntegerField(null=True)  # the last round that drew it
    judged = models.BooleanField(db_default=False)  # that round has been judged
    # Rulings are never deleted, so this needs no index to look backwards.
    ruling = models.ForeignKey("Ruling", models.PROTECT, "+", null=True, db_index=False)
    awaits_ruling = models.BooleanField(db_default=False)
    # A hidden check is never open, so its entry may be in other batches too.
    is_check = models.BooleanField(db_default=False, default=False)
    gold_score = models.SmallIntegerField(null=True)  # what a check was last marked against

    objects = WithoutChecks["Item"]()
    dealt = models.Manager["Item"]()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "batch"], name="once_in_a_batch"),
            models.UniqueConstraint(
                fields=["entry"], condition=Q(is_open=True), name="one_open_batch_per_entry"
            ),
        ]
        indexes = [
            models.Index(fields=["batch"], condition=Q(awaits_ruling=True), name="awaiting_ruling"),
            models.Index(fields=["batch"], condition=Q(ruling__isnull=False), name="ruled_items"),
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.batch}"

    @cached_property
    def tags(self) -> list["Tag"]:
        """Each seat's current tag. `with_tags` reads them for many items at once."""
        return with_tags([self])[0].tags

    def tag_in(self, seat: Seat) -> "Tag | None":
        return next((tag for tag in self.tags if tag.current_in_id == seat.pk), None)

    def tag_as(self, role: str) -> "Tag | None":
        return next((tag for tag in self.tags if tag.role == role), None)

    @property
    def linguist_tag(self) -> "Tag | None":
        return self.tag_as(SeatRole.LINGUIST)

    @property
    def expert_tag(self) -> "Tag | None":
        return self.tag_as(SeatRole.EXPERT)


def with_tags(items: Iterable[Item]) -> list[Item]:
    """The items, with their `tags` read in one query."""
    listed, found = list(items), defaultdict(list)
    seats = Seat.objects.filter(batch__in={item.batch_id for item in listed})
    tags = Tag.given.filter(current_in__in=seats, entry__in=[item.entry_id for item in listed])
    for tag in tags.order_by("-role", "id"):
        found[tag.batch_id, tag.entry_id].append(tag)
    for item in listed:
        item.tags = found[item.batch_id, item.entry_id]
    return listed


class BatchEvent(models.Model):
    class Kind(models.TextChoices):
        CREATED = "created", _("Created")
        PASSED = "passed", _("Passed the gate")
        SINGLE = "single", _("Accepted as single-annotated")
        FAILED = "failed", _("Returned by the gate")
        HELD_ROUNDS = "held-rounds", _("Held after three failed rounds")
        HELD_WORDS = "held-words", _("Held: too few words are left for a fresh sample")
        HELD_KAPPA = "held-kappa", _("Held: the agreement is too close to chance (low κ)")
        HELD_ZEROS = (
            "held-zeros",
            _("Held: the linguist gave far fewer words a polarity than the expert"),
        )
        HELD_CHECKS = "held-checks", _("Held: too few of the hidden checks have the right sign")
        HELD_AUDIT = "held-audit", _("Held: the imported scores failed their audit")
        AGREED = "agreed", _("Accepted: the raters agree well enough")
        HELD_ALPHA = "held-alpha", _("Held: the raters agree too little (low α)")
        HELD_NO_ALPHA = "held-blank", _("Held: the ratings are too few or too alike to give an α")
        CLOSED_EARLY = "closed-early", _("Closed with the answers that it had")
        OVERRIDDEN = "overridden", _("Accepted by a supervisor")
        RETURNED = "returned", _("Returned by a supervisor")
        REASSIGNED = "reassigned", _("Reassigned")
        CANCELLED = "cancelled", _("Cancelled")

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="events")
    kind = models.CharField(max_length=12, choices=Kind)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    own_batch = models.BooleanField(default=False)
    reason = models.TextField(blank=True)
    detail = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()


LONGEST_COMMENT = 2000


class Flag(models.TextChoices):
    CANNOT_JUDGE = "cannot-judge", _("Cannot judge")
    NOT_A_WORD = "not-a-word", _("Not a word, or misspelt")
    WRONG_POS = "wrong-pos", _("Wrong part of speech")


class Tag(models.Model):
    """One person's score or flag for a word. Tags are never deleted."""

    author = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="tags")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="tags")
    role = models.CharField(max_length=8, choices=SeatRole)
    # The seat whose current tag this is. None once it is replaced, or if it came too late.
    # Handing over moves it to the new seat, so credit goes by `author` alone.
    current_in = models.ForeignKey(Seat, models.PROTECT, "current_tags", null=True, db_index=False)
    round = models.PositiveIntegerField()
    score = models.SmallIntegerField(choices=Score, null=True)
    flag = models.CharField(max_length=12, choices=Flag, blank=True)
    proposed_spelling = models.CharField(max_length=LONGEST_SPELLING, blank=True)
    proposed_pos = models.CharField(max_length=9, choices=PartOfSpeech, blank=True)
    comment = models.TextField(blank=True)
    contests = models.BooleanField(default=False)  # the linguist stands by it, against the expert
    suggestion_shown = models.SmallIntegerField(choices=Score, null=True)  # None: none on record
    guideline_version = models.PositiveIntegerField()
    request_id = models.UUIDField()
    applied = models.BooleanField(default=True)  # False: it came too late, and changed nothing
    is_check = models.BooleanField(db_default=False, default=False)  # it answers a hidden check
    at = models.DateTimeField(auto_now_add=True)

    objects = WithoutChecks["Tag"]()
    given = models.Manager["Tag"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["author", "request_id"], name="one_tag_per_request"),
            models.UniqueConstraint(
                fields=["current_in", "entry"],
                condition=Q(current_in__isnull=False),
                name="one_current_tag",
            ),
            models.CheckConstraint(
                condition=Q(
                    score__isnull=False, score__range=(SCALE.lowest, SCALE.highest), flag=""
                )
                | (Q(score=None) & ~Q(flag="")),
                name="a_score_or_a_flag",
            ),
        ]
        indexes = [models.Index(fields=["batch"], condition=Q(is_check=True), name="check_tags")]

    def __str__(self) -> str:
        return f"{self.entry}: {self.flag or self.score}"

    def stands_in(self, round_number: int) -> bool:
        """As `_stands_in`, for a tag that is already loaded."""
        return self.round == round_number or self.role != SeatRole.EXPERT


class DraftComment(models.Model):
    """A comment on a word that has no tag yet. The newest one goes into the word's first tag."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="draft_comments", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    round = models.PositiveIntegerField()
    comment = models.TextField(blank=True)
    request_id = models.UUIDField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "request_id"], name="one_draft_per_request")
        ]

    def __str__(self) -> str:
        return self.comment
