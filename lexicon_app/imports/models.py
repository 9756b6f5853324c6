from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.lookups import GreaterThan
from django.urls import reverse


class ImportQuerySet(models.QuerySet["Import"]):
    def published(self) -> "ImportQuerySet":
        return self.exclude(published_at=None)

    def ranked(self) -> "ImportQuerySet":
        """Those that give suggestions, from the one that comes first."""
        return self.published().filter(rank__gt=0).order_by("-rank", "-id")

    def drafts(self) -> "ImportQuerySet":
        """Those that are being written, or are being deleted after a failure or an undo."""
        return self.filter(published_at=None)


class Import(models.Model):
    """One file, word list or generator run. Its rows count only once it is published."""

    MEANING = "meaning"  # the kind that only suggests, and lists no word of its own

    lexicon = models.ForeignKey("Lexicon", models.PROTECT, related_name="imports")
    name = models.CharField(max_length=255)
    kind = models.CharField(max_length=30)
    settings = models.JSONField(default=dict)
    credits = models.JSONField(default=list)  # the fields of each `SourceCredit`, for releases
    summary = models.JSONField(default=dict)  # the counts
    details = models.JSONField(default=dict)  # rejected rows, conflicts and notes; may be long
    by = models.ForeignKey("User", models.PROTECT, null=True, related_name="+")
    touched_at = models.DateTimeField(auto_now=True)
    published_at = models.DateTimeField(null=True)
    # False in format 1, which kept no `Filling` for the words that an import left unchanged.
    records_repeats = models.BooleanField(default=True)
    # Its suggestions come before those of a lower rank. See intake/imports/sources.py.
    rank = models.PositiveIntegerField(default=0)  # 0: it gives none
    chosen = models.BooleanField(default=False)  # a supervisor has preferred it

    objects = ImportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["lexicon"], condition=Q(published_at=None), name="one_import_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import-summary", args=[self.pk])

    @property
    def is_curated(self) -> bool:
        """Whether its scores came in a file or from another lexicon, and not from a generator."""
        return self.kind in ("file", "copy")

    def outranked_by(self) -> "Import | None":
        """The lexicon's preferred source of suggestions, if this import belongs to another."""
        ranked = Import.objects.filter(lexicon=self.lexicon_id).ranked().defer("details")
        return ranked.filter(rank__gt=Subquery(ranked.filter(pk=self.pk).values("rank"))).first()

    def report(self) -> dict[str, Any]:
        """The counts, with the rejected rows and the conflicts themselves."""
        report = {"id": self.pk, "lexicon": self.lexicon.slug, **self.summary, **self.details}
        preferred = self.outranked_by()
        return report | {"outranked_by": preferred and preferred.name}


class SuggestionQuerySet(models.QuerySet["Suggestion"]):
    def published(self) -> "SuggestionQuerySet":
        return self.exclude(source__in=Import.objects.drafts())

    def not_overridden(self) -> "SuggestionQuerySet":
        """Less those whose entry has an older suggestion of a higher rank.

        The newest of the rest has the highest rank. Sorting by rank would take twice as long.
        """
        ahead = Import.objects.published().filter(
            lexicon=OuterRef("lexicon"), pk__lt=OuterRef("pk"), rank__gt=OuterRef("rank")
        )
        behind = Import.objects.filter(Exists(ahead))  # few, and found once for a whole query
        own_rank = Import.objects.filter(pk=OuterRef(OuterRef("source"))).values("rank")
        better = Suggestion.objects.published().filter(
            GreaterThan(
                Subquery(Import.objects.filter(pk=OuterRef("source")).values("rank")),
                Subquery(own_rank),
            ),
            entry=OuterRef("entry"),
            source__lt=OuterRef("source"),
        )
        return self.filter(~Q(source__in=behind) | ~Exists(better))


class Suggestion(models.Model):
    """A machine's or a file's score for an entry. It is never the accepted score."""

    entry = models.ForeignKey("Entry", models.CASCADE, related_name="suggestions", db_index=False)
    source = models.ForeignKey(Import, models.CASCADE, related_name="suggestions")
    raw = models.FloatField()
    scaled = models.FloatField()  # on −2..+2, not rounded
    folded = models.SmallIntegerField()
    note = models.TextField(db_default="", default="")

    objects = SuggestionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "source"], name="one_suggestion_per_import")
        ]

    def __str__(self) -> str:
        return f"{self.entry}: {self.raw}"


class Filling(models.Model):
    """What an import says of an entry that was there before. Empty fields fill in nothing.

    It is applied when the import is published, and kept so that imports can be undone in any order.
    """

    entry = models.ForeignKey("Entry", models.CASCADE, related_name="fillings", db_index=False)
    source = models.ForeignKey(Import, models.CASCADE, related_name="fillings")
    pos = models.CharField(max_length=9, blank=True)
    gloss = models.TextField(blank=True)
    synonyms = models.JSONField(null=True)
    examples = models.JSONField(null=True)
    frequency = models.BigIntegerField(null=True)
    score = models.SmallIntegerField(null=True)
    # The fields above, and "suggestion", for which the import gave what the entry had already.
    repeats = models.TextField(blank=True, db_default="", default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "source"], name="one_filling_per_import")
        ]

    def __str__(self) -> str:
        return f"{self.entry} from {self.source}"
