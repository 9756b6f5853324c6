"""What Review remembers."""

from django.db import models
from django.db.models import Exists, OuterRef

from annotation.models.history import ScoreChange
from lexicon_app.models import Lexicon, User


class DismissalQuerySet(models.QuerySet["Dismissal"]):
    def standing(self) -> "DismissalQuerySet":
        """A dismissal lapses when taggers or raters score the word again."""
        scored_again = ScoreChange.objects.filter(
            entry=OuterRef("entry_id"), tag__at__gt=OuterRef("at")
        )
        return self.exclude(Exists(scored_again))


class Dismissal(models.Model):
    """A supervisor has dealt with a case, so Review does not raise it again."""

    lexicon = models.ForeignKey(Lexicon, models.CASCADE, related_name="dismissals")
    reason = models.CharField(max_length=20)
    entry_id = models.BigIntegerField()  # no foreign key: undoing an import may delete the entry
    about = models.CharField(max_length=60, blank=True)
    kept = models.BooleanField()  # the score was left as it was, with no ruling
    comment = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    objects = DismissalQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.reason}: {self.entry_id}"


class RelatedWords(models.Model):
    """The pairs that the guideline checks compare in a large lexicon, found ahead by the worker."""

    lexicon = models.OneToOneField(Lexicon, models.CASCADE, related_name="+")
    version = models.CharField(max_length=40)  # of the entries and of the checks
    pairs = models.JSONField()  # by check

    def __str__(self) -> str:
        return f"{self.lexicon}: {self.version}"
