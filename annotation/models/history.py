"""Where each accepted score and each spelling came from."""

from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from annotation.models.batches import Batch, Tag
from lexicon_app.models import Entry, Lexicon, Origin, Score, User


class Ruling(models.Model):
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="rulings")
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="rulings")
    score = models.SmallIntegerField(choices=Score, null=True)  # None: it is to have no score
    comment = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    own_batch = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.score}"


class ScoreChange(models.Model):
    """An entry got its accepted score, or lost it. An adopted score's record is its import."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="score_changes")
    score = models.SmallIntegerField(null=True)
    mean = models.FloatField(null=True)  # if a panel gave the score
    imported_before = models.SmallIntegerField(null=True)  # the imported score that it replaced
    origin = models.CharField(max_length=16, choices=Origin, blank=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="score_changes")
    tag = models.ForeignKey(Tag, models.PROTECT, "+", null=True, db_index=False)
    ruling = models.ForeignKey(Ruling, models.PROTECT, "+", null=True, db_index=False)
    at = models.DateTimeField(db_default=Now())

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.entry}: {self.score}"


class SetAside(models.Model):
    """A supervisor left a person's ratings out of a lexicon's means, or counted them again."""

    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="set_asides")
    person = models.ForeignKey(User, models.PROTECT, related_name="+")
    aside = models.BooleanField()  # False undoes the one before
    reason = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.person}: {self.reason}"


class EntryChange(models.Model):
    class Kind(models.TextChoices):
        ADDED = "added", _("Added")
        CORRECTED = "corrected", _("Corrected")
        RETIRED = "retired", _("Retired")
        RESTORED = "restored", _("Restored")
        MERGED = "merged", _("Merged")
        SEPARATED = "separated", _("Merge undone")

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="changes")
    kind = models.CharField(max_length=9, choices=Kind)
    old_spelling = models.TextField(blank=True)
    old_pos = models.CharField(max_length=9, blank=True)
    undo = models.JSONField(null=True)  # what undoing a merge needs, until it is undone
    reason = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()
