"""Gold words, and people's practice on them."""

from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from annotation.models.batches import Item
from lexicon_app.models import Entry, Lexicon, Origin, Score, User


class GoldQuerySet(models.QuerySet["GoldWord"]):
    def in_force(self) -> "GoldQuerySet":
        """The gold words whose entry's score is the right answer now.

        A later ruling moves the right answer, and any other change of score suspends the word.
        So do retirement, and a ruling that waits for its batch to close.
        """
        waiting = Item.objects.filter(entry=OuterRef("entry"), is_open=True, ruling__isnull=False)
        vouched_for = Q(entry__score=F("score")) | Q(entry__origin=Origin.RULING)
        return self.filter(vouched_for, ~Exists(waiting), entry__retired=False)


class GoldWord(models.Model):
    """An entry whose score a supervisor vouches for."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="gold_words")
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="gold")
    score = models.SmallIntegerField(choices=Score)
    note = models.TextField(blank=True)  # why it has this score; practice shows it
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    objects = GoldQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.entry}: {self.score}"

    @property
    def current_note(self) -> str:
        """Empty once a ruling has replaced the score that the note explains."""
        return self.note if self.score == self.entry.score else ""


class Practice(models.Model):
    """One person's try at some gold words. It changes no score."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="practices")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    size = models.PositiveIntegerField()
    passed = models.BooleanField(null=True)  # None until every word has its answer
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["lexicon", "user"], condition=Q(passed=None), name="one_open_practice"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.lexicon}"


class PracticeAnswer(models.Model):
    """A word of a practice. The scores and the note are filled in when it is answered."""

    practice = models.ForeignKey(Practice, models.CASCADE, related_name="answers")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="+")
    score = models.SmallIntegerField(choices=Score, null=True)  # None also for a flag
    gold_score = models.SmallIntegerField(choices=Score, null=True)  # None until it is answered
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.score}"
