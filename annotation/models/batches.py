"""Batches: their words, their people, their tags and their rounds."""

from django.db import models
from django.db.models import Count, Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Entry, Lexicon, PartOfSpeech, Score, Suggestion, User


class SeatRole(models.TextChoices):
    LINGUIST = "linguist", _("linguist")
    EXPERT = "expert", _("expert")

    @property
    def other(self) -> "SeatRole":
        return SeatRole.EXPERT if self is SeatRole.LINGUIST else SeatRole.LINGUIST


class State(models.TextChoices):
    TAGGING = "tagging", _("Being tagged")
    RETURNED = "returned", _("Returned")
    HELD = "held", _("Held")
    ACCEPTED = "accepted", _("Accepted")
    CANCELLED = "cancelled", _("Cancelled")


AT_WORK = (State.TAGGING, State.RETURNED)  # a round is open
OPEN = (*AT_WORK, State.HELD)


class BatchQuerySet(models.QuerySet["Batch"]):
    def open(self) -> "BatchQuerySet":
        return self.filter(state__in=OPEN)

    def tagged_by(self, user: User) -> "BatchQuerySet":
        return self.filter(Q(linguist=user) | Q(expert=user))

    def visible_to(self, user: User) -> "BatchQuerySet":
        if user.is_supervisor:
            return self.all()
        return self.filter(Exists(Assignment.objects.filter(batch=OuterRef("pk"), user=user)))

    def locked(self, batch_id: int) -> "Batch":
        """Every change starts here, so two people acting at once take turns."""
        return self.select_for_update(of=["self"]).select_related("lexicon").get(pk=batch_id)

    def with_progress(self) -> "BatchQuerySet":
        def count(**conditions: object) -> Coalesce:
            items = Item.objects.filter(batch=OuterRef("pk"), **conditions).order_by()
            return Coalesce(Subquery(items.values("batch").annotate(n=Count("*")).values("n")), 0)

        this_round = OuterRef("round")
        return self.select_related("lexicon", "linguist", "expert").annotate(
            linguist_count=count(linguist_tag__isnull=False),
            expert_count=count(sampled_in=this_round, expert_tag__round=this_round),
        )


class Batch(models.Model):
    State = State

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="batches")
    number = models.PositiveIntegerField()
    purpose = models.CharField(max_length=200, blank=True)
    # With no linguist it audits imported scores; with no expert it is single-annotated.
    linguist = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expert = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    size = models.PositiveIntegerField()
    sample_size = models.PositiveIntegerField()
    state = models.CharField(max_length=9, choices=State, default=State.TAGGING)
    round = models.PositiveIntegerField(default=0)
    linguist_submitted = models.BooleanField(default=False)
    expert_submitted = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)  # rises with each event
    created_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    objects = BatchQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        verbose_name_plural = _("batches")
        constraints = [
            models.UniqueConstraint(fields=["lexicon", "number"], name="one_batch_per_number"),
            models.CheckConstraint(condition=~Q(linguist=F("expert")), name="two_different_people"),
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
    def draws_again(self) -> bool:
        """Whether this round's sample holds words of an earlier one, for want of fresh ones."""
        return self.round * self.sample_size > self.size

    @property
    def would_draw_again(self) -> bool:
        return (self.round + 1) * self.sample_size > self.size

    def side_of(self, user: User) -> SeatRole | None:
        return {self.linguist_id: SeatRole.LINGUIST, self.expert_id: SeatRole.EXPERT}.get(user.pk)

    def has_been_on(self, user: User) -> SeatRole | None:
        assignment = self.assignments.filter(user=user).first()
        return SeatRole(assignment.side) if assignment else None

    def has_submitted(self, side: SeatRole) -> bool:
        return self.linguist_submitted if side is SeatRole.LINGUIST else self.expert_submitted

    def takes_tags_from(self, user: User) -> bool:
        side = self.side_of(user)
        return side is not None and self.is_at_work and not self.has_submitted(side)

    def work_of(self, side: SeatRole) -> models.QuerySet["Item"]:
        return (
            self.items.all()
            if side is SeatRole.LINGUIST
            else self.items.filter(sampled_in=self.round)
        )

    def record(self, kind: str, by: User | None = None, reason: str = "", detail: str = "") -> None:
        """Save the batch, with what has just happened to it."""
        self.version += 1
        self.save()
        own = by is not None and self.has_been_on(by) is not None
        self.events.create(kind=kind, by=by, own_batch=own, reason=reason, detail=detail)


class Assignment(models.Model):
    """Everyone who has ever been on a side. They stay blind to the other, and never join it."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="assignments")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    side = models.CharField(max_length=8, choices=SeatRole)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "user"], name="one_side_each")]

    def __str__(self) -> str:
        return f"{self.user}, {self.side} of {self.batch}"


class Item(models.Model):
    """An entry in a batch, with each side's current answer."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="items")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="items", db_index=False)
    # The suggestion when the batch was made: the one that the linguist is shown.
    suggestion = models.ForeignKey(Suggestion, models.SET_NULL, null=True, related_name="+")
    is_open = models.BooleanField(db_default=True)
    sampled_in = models.PositiveIntegerField(null=True)  # the last round that drew it
    judged = models.BooleanField(db_default=False)  # that round has been judged
    # Tags and rulings are never deleted, so these need no index to look backwards.
    linguist_tag = models.ForeignKey("Tag", models.PROTECT, "+", null=True, db_index=False)
    expert_tag = models.ForeignKey("Tag", models.PROTECT, "+", null=True, db_index=False)
    ruling = models.ForeignKey("Ruling", models.PROTECT, "+", null=True, db_index=False)
    awaits_ruling = models.BooleanField(db_default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["entry", "batch"], name="once_in_a_batch"),
            models.UniqueConstraint(
                fields=["entry"], condition=Q(is_open=True), name="one_open_batch_per_entry"
            ),
        ]
        indexes = [
            models.Index(fields=["batch"], condition=Q(awaits_ruling=True), name="awaiting_ruling")
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.batch}"

    def answer(self, side: SeatRole, round_number: int) -> "Tag | None":
        """The linguist's answers carry over from round to round. The expert starts afresh."""
        if side is SeatRole.LINGUIST:
            return self.linguist_tag
        return (
            self.expert_tag if self.expert_tag and self.expert_tag.round == round_number else None
        )

    @property
    def is_flagged(self) -> bool:
        return any(tag and tag.flag for tag in (self.linguist_tag, self.expert_tag))

    def needs_ruling(self) -> bool:
        """The expert's answer counts only once judged: a ruling on it would show the sample."""
        tags = [tag for tag in (self.linguist_tag, self.judged and self.expert_tag) if tag]
        scores = {tag.score for tag in tags}  # a flag has none
        return self.ruling_id is None and (None in scores or len(scores) > 1)


class BatchEvent(models.Model):
    class Kind(models.TextChoices):
        CREATED = "created", _("Created")
        PASSED = "passed", _("Passed the gate")
        SINGLE = "single", _("Accepted as single-annotated")
        FAILED = "failed", _("Returned by the gate")
        HELD_ROUNDS = "held-rounds", _("Held after three failed rounds")
        HELD_WORDS = "held-words", _("Held: too few words are left for a fresh sample")
        HELD_KAPPA = "held-kappa", _("Held: the agreement is too close to chance (low κ)")
        HELD_AUDIT = "held-audit", _("Held: the imported scores failed their audit")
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
    """One answer in the log, which only grows. The current answers are on Item."""

    author = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    batch = models.ForeignKey(Batch, models.PROTECT, related_name="tags")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="tags")
    side = models.CharField(max_length=8, choices=SeatRole)
    round = models.PositiveIntegerField()
    score = models.SmallIntegerField(choices=Score, null=True)
    flag = models.CharField(max_length=12, choices=Flag, blank=True)
    proposed_spelling = models.CharField(max_length=LONGEST_SPELLING, blank=True)
    proposed_pos = models.CharField(max_length=9, choices=PartOfSpeech, blank=True)
    comment = models.TextField(blank=True)
    contests = models.BooleanField(default=False)  # the linguist stands by it, against the expert
    guideline_version = models.PositiveIntegerField()
    request_id = models.UUIDField()
    applied = models.BooleanField(default=True)  # False: it came too late, and changed nothing
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["author", "request_id"], name="one_tag_per_request"),
            models.CheckConstraint(
                condition=Q(score__isnull=False, score__range=(-2, 2), flag="")
                | (Q(score=None) & ~Q(flag="")),
                name="a_score_or_a_flag",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.entry}: {self.flag or self.score}"


class Round(models.Model):
    """One try at the gate. Nothing here changes once it is judged.

    `report` holds `statistics`; `words`, each with `id`, `word`, `pos`, `sense`, `suggestion`,
    `match`, and the `score`, `flag` and `comment` of `linguist` and `expert`; `pooled`, over this
    round and the earlier ones; `revised`, the unsampled words changed in this round; and `redrawn`,
    the sampled words that were in an earlier sample. Read `words` through annotation.blindness.
    """

    class Outcome(models.TextChoices):
        ACCEPTED = "accepted", _("Passed")
        RETURNED = "returned", _("Returned")
        HELD = "held", _("Held")

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    sample = models.JSONField()  # entry ids
    sample_size = models.PositiveIntegerField()
    threshold = models.DecimalField(max_digits=4, decimal_places=1)
    least_kappa = models.DecimalField(max_digits=3, decimal_places=2)
    judged_at = models.DateTimeField(null=True)
    linguist = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expert = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    matches = models.PositiveIntegerField(null=True)
    passed = models.BooleanField(null=True)  # it reached the threshold; a low κ may still hold it
    outcome = models.CharField(max_length=8, choices=Outcome, blank=True)
    report = models.JSONField(default=dict)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["batch", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return gettext("Round %d") % self.number

    def get_absolute_url(self) -> str:
        return reverse("round-report", args=[self.batch_id, self.number])

    @property
    def agreement(self) -> float | None:
        return None if self.matches is None else self.matches / self.sample_size
