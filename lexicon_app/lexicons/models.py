from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Case, F, OuterRef, Q, Subquery, When
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from lexicon_app.imports.models import Import, Suggestion
from tarazu_core.errors import Conflict
from tarazu_core.formats.lexicons.merging import LONGEST_SENSE, LONGEST_SPELLING
from tarazu_core.languages import Language, language_with
from tarazu_core.scale import SCALE

MOST_FREQUENT = F("frequency").desc(nulls_last=True)  # an order of entries
RULED_NO_SCORE = Q(checked=True, score=None)
# An entry keeps its mean after a ruling, but the mean counts only while the score is a panel's.
UNROUNDED_SCORE = models.Case(
    models.When(origin="panel", then="mean"), default="score", output_field=models.FloatField()
)


class Score(models.IntegerChoices):
    """The core's scale, as Django's fields and forms take it."""

    VERY_NEGATIVE, NEGATIVE, NEUTRAL, POSITIVE, VERY_POSITIVE = (
        (step.value, _(step.label)) for step in SCALE.steps
    )


class PartOfSpeech(models.TextChoices):
    NOUN = "noun", _("noun")
    VERB = "verb", _("verb")
    ADJECTIVE = "adjective", _("adjective")
    ADVERB = "adverb", _("adverb")
    NOT_GIVEN = "", _("not given")


class Origin(models.TextChoices):
    LINGUIST = "linguist", _("the linguist's tag")
    EXPERT = "expert", _("the expert's tag")
    PANEL = "panel", _("a panel's mean")
    RULING = "ruling", _("a supervisor's ruling")
    OVERRIDE = "override", _("accepted by a supervisor, outside the gate")
    SINGLE = "single-annotated", _("single-annotated")
    IMPORTED = "imported", _("imported")


class Match(models.TextChoices):
    """The core's `MatchRule`, as Django's fields and forms take it."""

    EXACT = "exact", _("the same score")
    NEAR = "near", _("within one step, and not of opposite sign")


class PublishedLexicons(models.Manager["Lexicon"]):
    def get_queryset(self) -> models.QuerySet["Lexicon"]:
        return super().get_queryset().filter(is_draft=False)

    def in_use(self) -> models.QuerySet["Lexicon"]:
        return self.filter(archived_at=None)

    def locked(self, lexicon_id: int) -> "Lexicon":
        """Changes that concern a whole lexicon start here, and so take turns."""
        return self.select_for_update(no_key=True).get(pk=lexicon_id)


class Lexicon(models.Model):
    slug = models.SlugField(_("Short name"), max_length=60, unique=True)
    name = models.CharField(_("Name"), max_length=120)
    language = models.CharField(_("Language"), max_length=10)
    dictionaries = models.JSONField(default=list, blank=True)  # [name, address with {word}]
    # The fields of a `Negation`, or None while the lexicon keeps its language's.
    negation = models.JSONField(null=True, blank=True)
    # The fields of the `Options` that a supervisor took from a run: see evaluation/runs/own_way.py.
    scoring = models.JSONField(null=True, blank=True)
    threshold = models.DecimalField(
        _("Agreement needed (%)"),
        max_digits=4,
        decimal_places=1,
        default=Decimal(75),
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    sample_share = models.PositiveSmallIntegerField(
        _("Expert's sample (%)"),
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
    )
    least_kappa = models.DecimalField(
        _("Least κ"),
        max_digits=3,
        decimal_places=2,
        default=Decimal("0.4"),
        validators=[MinValueValidator(-1), MaxValueValidator(1)],
    )
    least_alpha = models.DecimalField(
        _("Least α"),
        max_digits=4,
        decimal_places=3,
        default=Decimal("0.667"),
        validators=[MinValueValidator(-1), MaxValueValidator(1)],
    )
    match_rule = models.CharField(
        _("What counts as a match"),
        max_length=5,
        choices=Match,
        default=Match.EXACT,
        db_default=Match.EXACT,
    )
    needs_practice = models.BooleanField(
        _("Ask for a passed practice before a person's first batch"),
        default=False,
        db_default=False,
    )
    guideline_version = models.PositiveIntegerField(default=0)  # 0: it has no guidelines
    # Counts the changes to the set of entries (not to their scores), for caches to key on.
    entries_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True)
    # It is hidden until the import that creates it is published, and while it is being deleted.
    is_draft = models.BooleanField(db_default=False, default=False, editable=False)

    objects = PublishedLexicons()
    with_drafts = models.Manager()  # noqa: DJ012 (ruff takes it for a field)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("lexicon", args=[self.slug])

    @property
    def language_rules(self) -> Language:
        """The rules of its language, with the lexicon's own negators and intensifiers."""
        return language_with(self.language, self.negation)

    @property
    def entries(self) -> "EntryQuerySet":
        """The entries that count: published and not retired."""
        return Entry.objects.live().filter(lexicon=self)

    @property
    def variants(self) -> "EntryQuerySet":
        """The spellings that were merged into its live entries."""
        return Entry.objects.variants_in(self).filter(merged_into__retired=False)

    def entries_with(self, keys: Collection[str]) -> "EntryQuerySet":
        """The live entries that have one of these keys, in any of their spellings."""
        wanted, merged = set(keys), self.variants.values_list("key", "merged_into__key")
        return self.entries.filter(key__in=wanted | {kept for key, kept in merged if key in wanted})

    def others(self) -> "models.QuerySet[Lexicon]":
        """The lexicons in use that it can be compared with."""
        return Lexicon.objects.in_use().filter(language=self.language).exclude(pk=self.pk)

    def refuse_if_archived(self) -> None:
        if Lexicon.with_drafts.filter(pk=self.pk, archived_at__isnull=False).exists():
            raise Conflict(_("“%s” is archived. Bring it back under its Settings first.") % self)

    def entries_changed(self) -> None:
        Lexicon.objects.filter(pk=self.pk).update(entries_version=F("entries_version") + 1)


class EntryQuerySet(models.QuerySet["Entry"]):
    def published(self) -> "EntryQuerySet":
        return self.exclude(source__in=Import.objects.drafts())

    def live(self) -> "EntryQuerySet":
        return self.published().filter(retired=False)

    def variants(self) -> "EntryQuerySet":
        """The spellings that were merged into other entries."""
        # With `isnull=False`, SQLite would read a whole lexicon instead of the small index.
        return self.filter(merged_into__gt=0)

    def variants_in(self, lexicon: Lexicon) -> "EntryQuerySet":
        return self.variants().owned_by(lexicon)

    def owned_by(self, lexicon: Lexicon) -> "EntryQuerySet":
        """The sum hides the lexicon's indexes, so that SQLite reads by a narrower condition."""
        return self.alias(owner=F("lexicon_id") + 0).filter(owner=lexicon.pk)

    def with_suggestion(self, **columns: str) -> "EntryQuerySet":
        """Annotate the suggestion that counts, as in `with_suggestion(hint="folded")`.

        A word that was ruled “No score” has none.
        """
        return self.annotate(
            **{
                name: Case(When(~RULED_NO_SCORE, then=suggestion_that_counts(field)))
                for name, field in columns.items()
            }
        )


def suggestion_that_counts(field: str, among: Sequence[Import] | None = None) -> Subquery:
    """A field of the outer entry's suggestion: the newest from the best source that has one."""
    found = _newest_first(field, by_rank=among is None)
    return Subquery((found if among is None else found.filter(source__in=among))[:1])


@cache
def _newest_first(field: str, *, by_rank: bool) -> Any:
    """A field of the outer entry's suggestions. Django takes milliseconds to build the query."""
    found = Suggestion.objects.published().filter(entry=OuterRef("pk"))
    return (found.not_overridden() if by_rank else found).order_by("-source").values(field)


def variant_spellings() -> dict[int, list[str]]:
    """The other spellings of each entry that has any, by its id. They are few."""
    found: dict[int, list[str]] = {}
    rows = Entry.objects.variants().exclude(spelling=F("merged_into__spelling"))
    for kept, spelling in sorted(set(rows.values_list("merged_into", "spelling"))):
        found.setdefault(kept, []).append(spelling)
    return found


def matched_by_variants(lexicon: Lexicon, other: Lexicon) -> set[int]:
    """The lexicon's entries that may meet a word of the other through a merged spelling."""
    ours = lexicon.variants.values_list("merged_into", flat=True)
    keys = list(other.variants.values_list("key", flat=True))
    return {*ours, *lexicon.entries.filter(key__in=keys).values_list("id", flat=True)}


class Entry(models.Model):
    lexicon = models.ForeignKey(Lexicon, models.PROTECT, related_name="+", db_index=False)
    source = models.ForeignKey(Import, models.PROTECT, null=True, blank=True, related_name="+")
    spelling = models.CharField(_("Spelling"), max_length=LONGEST_SPELLING)
    key = models.TextField()
    sort_key = models.BinaryField()
    pos = models.CharField(_("Part of speech"), max_length=9, choices=PartOfSpeech, blank=True)
    sense = models.CharField(max_length=LONGEST_SENSE, blank=True, db_default="", default="")
    gloss = models.TextField(blank=True, db_default="", default="")
    synonyms = models.JSONField(null=True, blank=True)
    examples = models.JSONField(null=True, blank=True)
    frequency = models.BigIntegerField(null=True, blank=True)
    score = models.SmallIntegerField(choices=Score, null=True, blank=True)  # the accepted one
    origin = models.CharField(max_length=16, choices=Origin, blank=True, db_default="", default="")
    # A ruling, an expert or a panel gave the score. With no score, the word was ruled to have none.
    checked = models.BooleanField(db_default=False, default=False)
    # What accepted panels gave the word, whether or not its score still comes from them.
    mean = models.FloatField(null=True, blank=True)
    sd = models.FloatField(null=True, blank=True)  # of the sample; None for one rating
    ratings = models.PositiveIntegerField(db_default=0, default=0)
    retired = models.BooleanField(db_default=False, default=False)
    # A merged variant is retired and keeps its history. Its spelling counts as that entry's.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, "variants", null=True, blank=True, db_index=False
    )

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = _("entries")
        constraints = [
            models.UniqueConstraint(
                fields=["lexicon", "spelling", "pos", "sense"],
                name="entry_identity",
                violation_error_message=_(
                    "The lexicon already has this spelling with this part of speech."
                ),
            ),
            models.CheckConstraint(
                condition=Q(score=None, origin="")
                | (Q(score__range=(SCALE.lowest, SCALE.highest)) & ~Q(origin="")),
                name="a_score_has_an_origin",
            ),
        ]
        indexes = [
            # SQLite reads a whole lexicon five times as fast by this one as by the others.
            models.Index(fields=["lexicon"], name="entry_by_lexicon"),
            models.Index(fields=["lexicon", "key"], name="entry_by_key"),
            models.Index(fields=["lexicon", "sort_key"], name="entry_in_order"),
            models.Index(
                fields=["merged_into"],
                condition=Q(merged_into__isnull=False),
                name="entry_variants",
            ),
            # Covers the dashboard's counts, so that they need not read the entries themselves.
            models.Index(
                fields=["lexicon", "origin", "score", "pos", "retired", "source"],
                name="entry_census",
            ),
        ]

    def __str__(self) -> str:
        return self.spelling

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.pk])

    def spell(self, text: str) -> None:
        language = self.lexicon.language_rules
        self.spelling = language.canonical(text)
        self.key = language.key_of_canonical(self.spelling)
        self.sort_key = language.sort_key(self.key)
