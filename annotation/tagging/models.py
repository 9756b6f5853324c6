from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.batches.models import Batch, Side
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Entry, PartOfSpeech, Score, User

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
    side = models.CharField(max_length=8, choices=Side)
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
