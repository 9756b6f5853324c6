"""One filter and order of a lexicon's entries, for the list, a new batch, a download or the API."""

from dataclasses import dataclass
from functools import cached_property

from django.db import models
from django.db.models import F, Q, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Abs, Replace
from django.utils.translation import gettext_lazy as _

from annotation.blindness import has_hidden_entries, masked_entries
from annotation.browse.states import seen_in_state
from lexicon_app.lexicons.models import MOST_FREQUENT, EntryQuerySet
from lexicon_app.models import Entry, Import, Lexicon, User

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
    viewer: User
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

    @property
    def leaves_out_hidden(self) -> bool:
        return self.tells_scores and has_hidden_entries(self.viewer, self.lexicon)

    def matching(self) -> EntryQuerySet:
        entries = masked_entries(self.viewer).filter(lexicon=self.lexicon)
        entries = entries.filter(
            seen_in_state(self.state, self.viewer) if self.state else Q(retired=False)
        )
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
            entries = entries.filter(_SUGGESTED[self.suggestion])
        if self.against:
            # The ids are written into the query, as there may be more than SQLite has parameters.
            ids = ",".join(map(str, self.opposed)) or "NULL"
            entries = entries.filter(pk__in=RawSQL(ids, []))
        return entries.filter(Q(is_hidden=False)) if self.tells_scores else entries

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

    @cached_property
    def opposed(self) -> dict[int, float]:
        """The score in `against` of each entry to which that lexicon gives the opposite sign."""
        if self.against is None:
            return {}
        from annotation.score_columns import scores_beside

        pairs = scores_beside(self.lexicon, self.against, self.viewer, scores="all")
        return {pk: theirs for pk, ours, theirs in pairs if ours * theirs < 0}

    @property
    def _key(self) -> str:
        return self.lexicon.language_rules.key(self.q)

    def _found_by_key(self) -> EntryQuerySet:
        """Writers differ in where they put spaces, so these count for nothing."""
        entries = Entry.objects.filter(lexicon=self.lexicon)
        entries = entries.alias(joined=Replace("key", Value(" "), output_field=models.TextField()))
        return entries.filter(joined__contains=self._key.replace(" ", ""))
