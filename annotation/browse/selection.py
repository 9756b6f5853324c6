"""One filter and order of a lexicon's entries, for the list, a new batch, a download or the API."""

from dataclasses import dataclass

from django.db import models
from django.db.models import ExpressionWrapper, F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Abs, Coalesce, Replace
from django.db.models.lookups import Exact, LessThan
from django.utils.translation import gettext_lazy as _

from annotation.browse.states import in_state
from lexicon_app.lexicons.models import MOST_FREQUENT, EntryQuerySet
from lexicon_app.models import Entry, Import, Lexicon

NO_POS = "none"  # since an empty choice means any


class Order(models.TextChoices):
    ALPHABET = "", _("Alphabetical")
    FREQUENT = "frequent", _("Most frequent")
    STRONGEST = "strongest", _("Strongest suggestion")
    NEWEST = "newest", _("Last added")


class Suggested(models.TextChoices):
    POSITIVE = "positive", _("Positive")
    NEGATIVE = "negative", _("Negative")
    NEUTRAL = "neutral", _("Neutral")
    OVERRULED = "overruled", _("Not the accepted score")
    NONE = "none", _("No suggestion")


_SUGGESTED: dict[str, Q] = {
    Suggested.POSITIVE: Q(suggested__gt=0),
    Suggested.NEGATIVE: Q(suggested__lt=0),
    Suggested.NEUTRAL: Q(suggested=0),
    Suggested.OVERRULED: Q(score__isnull=False) & ~Q(score=F("suggested")),
    Suggested.NONE: Q(suggested__isnull=True),
}


@dataclass(frozen=True)
class Selection:
    lexicon: Lexicon
    veiled: set[int]  # see annotation.blindness
    q: str = ""
    pos: str = ""
    state: str = ""
    score: int | None = None
    origin: str = ""
    suggestion: str = ""
    source: Import | None = None
    against: Lexicon | None = None  # keep the words to which it gives the opposite sign
    order: str = ""

    @property
    def tells_scores(self) -> bool:
        """Whether being in the result, or a place in it, says something about a word's scores."""
        by_score = self.score is not None or self.origin or self.suggestion or self.against
        return bool(by_score) or self.order == Order.STRONGEST

    def matching(self) -> EntryQuerySet:
        entries = Entry.objects.published().filter(lexicon=self.lexicon)
        entries = entries.filter(in_state(self.state) if self.state else Q(retired=False))
        if self._key:
            entries = entries.filter(pk__in=self._found_by_key().values("pk"))
        if self.pos:
            entries = entries.filter(pos="" if self.pos == NO_POS else self.pos)
        if self.score is not None:
            entries = entries.filter(score=self.score)
        if self.origin:
            entries = entries.filter(origin=self.origin)
        if self.source:
            entries = entries.filter(source=self.source)
        if self.suggestion:
            entries = entries.with_suggestion(suggested="folded").filter(
                _SUGGESTED[self.suggestion]
            )
        if self.against:
            entries = self.with_theirs(_with_leaning(entries).exclude(Q(leaning=0)))
            entries = entries.filter(LessThan(F("leaning") * F("theirs"), 0))
        return entries.exclude(pk__in=self.veiled) if self.tells_scores else entries

    def count(self) -> int:
        # The condition is always true. It leads SQLite through both lexicons in the order of their
        # keys, which is a third faster than looking the other's up at random.
        return (self.matching().filter(key__gte="") if self.against else self.matching()).count()

    def in_order(self) -> EntryQuerySet:
        entries = self.matching()
        if self.order == Order.FREQUENT:
            return entries.order_by(MOST_FREQUENT, "id")
        if self.order == Order.STRONGEST:
            entries = entries.with_suggestion(strength="scaled")
            return entries.order_by(Abs("strength").desc(nulls_last=True), "id")
        if self.order == Order.NEWEST:
            return entries.order_by("-id")
        if self._key:  # the word itself comes before those that contain it
            entries = entries.alias(is_longer=~Q(key=self._key))
            return entries.order_by("is_longer", "sort_key", "id")
        return entries.order_by("sort_key", "id")

    def with_theirs(self, entries: EntryQuerySet) -> EntryQuerySet:
        """Annotate `theirs`: the score in the other lexicon, of the commonest entry that fits."""
        others = Entry.objects.live().filter(lexicon=self.against, key=OuterRef("key"))
        others = others.filter(_fits("pos"), _fits("sense")).exclude(pk__in=self.veiled)
        others = _with_leaning(others).order_by(MOST_FREQUENT, "id")
        return entries.annotate(theirs=Subquery(others.values_list(F("leaning"))[:1]))

    @property
    def _key(self) -> str:
        return self.lexicon.language_rules.key(self.q)

    def _found_by_key(self) -> EntryQuerySet:
        """Writers differ in where they put spaces, so these count for nothing."""
        entries = Entry.objects.filter(lexicon=self.lexicon)
        entries = entries.alias(joined=Replace("key", Value(" "), output_field=models.TextField()))
        return entries.filter(joined__contains=self._key.replace(" ", ""))


def _fits(name: str) -> Q:
    """The outer entry has the same part of speech or sense, or one of the two gives none."""
    ours = ExpressionWrapper(OuterRef(name), models.TextField())
    return Q(**{name: ours}) | Q(**{name: ""}) | Q(Exact(ours, ""))


def _with_leaning(entries: EntryQuerySet) -> EntryQuerySet:
    """`leaning` is the accepted score, or else the suggestion."""
    return entries.with_suggestion(suggested="folded").annotate(
        leaning=Coalesce("score", "suggested", output_field=models.IntegerField())
    )
