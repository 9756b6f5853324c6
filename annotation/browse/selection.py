"""One filter and order of a lexicon's entries, for the list, a new batch, a download or the API."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Abs, Replace
from django.utils.translation import gettext_lazy as _

from annotation.blindness import has_hidden_entries, masked_entries, visible_entries
from annotation.browse.opposition import Opposition
from annotation.browse.states import seen_in_state
from lexicon_app.lexicons.models import (
    MOST_FREQUENT,
    RULED_NO_SCORE,
    EntryQuerySet,
)
from lexicon_app.models import Entry, Import, Lexicon, Suggestion, User
from tarazu_core.scale import SCALE

NO_POS = "none"  # since an empty choice means any
LEADING = 20  # entries that are tried first, for each word that is wanted


class Order(models.TextChoices):
    ALPHABET = "", _("Alphabetical")
    BACKWARDS = "backwards", _("Alphabetical, from the end")
    POS = "pos", _("Part of speech")
    POS_BACKWARDS = "pos-backwards", _("Part of speech, from the end")
    HIGHEST = "highest", _("Highest score")
    LOWEST = "lowest", _("Lowest score")
    HIGHEST_SUGGESTED = "highest-suggested", _("Highest suggestion")
    LOWEST_SUGGESTED = "lowest-suggested", _("Lowest suggestion")
    STRONGEST = "strongest", _("Strongest suggestion")
    FREQUENT = "frequent", _("Most frequent")
    RARE = "rare", _("Least frequent")
    NEWEST = "newest", _("Last added")


_BY_SUGGESTION = (Order.HIGHEST_SUGGESTED, Order.LOWEST_SUGGESTED, Order.STRONGEST)
_BY_SCORES = (Order.HIGHEST, Order.LOWEST, *_BY_SUGGESTION)
_ORDERINGS: dict[str, tuple[Any, ...]] = {
    Order.ALPHABET: ("sort_key",),
    Order.BACKWARDS: ("-sort_key",),
    Order.POS: ("pos", "sort_key"),
    Order.POS_BACKWARDS: ("-pos", "sort_key"),
    Order.HIGHEST: (F("score").desc(nulls_last=True),),
    Order.LOWEST: (F("score").asc(nulls_last=True),),
    Order.HIGHEST_SUGGESTED: (F("scaled").desc(nulls_last=True),),
    Order.LOWEST_SUGGESTED: (F("scaled").asc(nulls_last=True),),
    Order.STRONGEST: (Abs("scaled").desc(nulls_last=True),),
    Order.FREQUENT: (MOST_FREQUENT,),
    Order.RARE: (F("frequency").asc(nulls_last=True),),
    Order.NEWEST: ("-id",),
}


class Suggested(models.TextChoices):
    POSITIVE = "positive", _("Positive")
    NEGATIVE = "negative", _("Negative")
    NEUTRAL = "neutral", _("Neutral")
    OVERRULED = "overruled", _("Not the accepted score")
    NONE = "none", _("No suggestion")


_SIGNS: dict[str, tuple[int, int]] = {
    Suggested.POSITIVE: (1, SCALE.highest),
    Suggested.NEGATIVE: (SCALE.lowest, -1),
    Suggested.NEUTRAL: (0, 0),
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
    among: list[int] | None = None  # keep only these ids

    @property
    def tells_scores(self) -> bool:
        """Whether being in the result, or a place in it, says something about a word's scores."""
        by_score = self.score is not None or self.origin or self.suggestion or self.against
        return bool(by_score) or self.order in _BY_SCORES

    @cached_property
    def opposition(self) -> Opposition | None:
        return Opposition(self.lexicon, self.against, self.viewer) if self.against else None

    @cached_property
    def leaves_out_hidden(self) -> bool:
        return self.tells_scores and has_hidden_entries(self.viewer, self.lexicon)

    def in_order(self) -> EntryQuerySet:
        """The masked entries."""
        return self._sorted(self._filtered(self._narrowed(masked_entries(self.viewer))))

    def count(self) -> int:
        return self._filtered(self._narrowed(Entry.objects.published())).count()

    def page(self, number: int, size: int) -> tuple[list[int], bool]:
        """The ids of the entries of `size` words, and whether more words follow.

        A word stands where its first entry does, and its other senses follow that one.
        """
        end = number * size
        entries = self._filtered(Entry.objects.published())
        words = _first_words(self._sorted(self._leading(entries, LEADING * end)), end)
        if len(words) <= end:
            words = _first_words(self._sorted(self._narrowed(entries)), end)
        place = {key: at for at, key in enumerate(words[end - size : end])}
        namesakes = Entry.objects.filter(lexicon=self.lexicon, key__in=place).values("pk")
        if self._key:  # so that the search reads only these
            among = [row["pk"] for row in namesakes if not self.among or row["pk"] in self.among]
            entries = replace(self, among=among)._filtered(Entry.objects.published())
        rows = self._sorted(entries.filter(pk__in=namesakes)).values_list("id", "key")
        return [pk for pk, _key in sorted(rows, key=lambda row: place[row[1]])], len(words) > end

    def _filtered(self, entries: EntryQuerySet) -> EntryQuerySet:
        state = seen_in_state(self.state, self.viewer) if self.state else Q(retired=False)
        entries = entries.owned_by(self.lexicon).filter(state, merged_into=None)
        if self.among is not None:
            entries = entries.filter(pk__in=self.among)
        if self._key:
            entries = entries.filter(pk__in=self._found)
        if self.pos:
            entries = entries.filter(pos="" if self.pos == NO_POS else self.pos)
        if self.score is not None:
            entries = entries.filter(score=self.score)
        if self.origin:
            entries = entries.filter(origin=self.origin)
        if self.source:
            entries = entries.filter(source=self.source)
        if self.suggestion:
            entries = entries.with_suggestion(hint="folded").filter(self._suggested())
        if self.opposition:
            entries = self.opposition.opposed(entries)
        if self.leaves_out_hidden:
            entries = entries.filter(Exists(visible_entries(self.viewer).filter(pk=OuterRef("pk"))))
        return entries

    def _suggested(self) -> Q:
        if self.suggestion == Suggested.NONE:
            suggestions = Suggestion.objects.published().filter(entry=OuterRef("pk"))
            return RULED_NO_SCORE | Q(~Exists(suggestions))
        if self.suggestion == Suggested.OVERRULED:
            return Q(score__isnull=False) & ~Q(score=F("hint"))
        return Q(hint__range=_SIGNS[self.suggestion])

    def _sorted(self, entries: EntryQuerySet) -> EntryQuerySet:
        if self.order in _BY_SUGGESTION:
            entries = entries.with_suggestion(scaled="scaled")
        if self._key and self.order == Order.ALPHABET:
            # The word itself comes before those that contain it.
            entries = entries.alias(is_longer=~Q(key=self._key))
            return entries.order_by("is_longer", *_ORDERINGS[self.order], "id")
        return entries.order_by(*_ORDERINGS[self.order], "id")

    def _leading(self, entries: EntryQuerySet, most: int) -> EntryQuerySet:
        """Those among the first of the whole lexicon in this order. They usually fill a page."""
        ordering = _ORDERINGS[self.order]
        if self._key or self.among is not None:
            return entries.none()
        if self.order in _BY_SUGGESTION:
            first = self._suggestions().order_by(*ordering, "entry")[:most]
            entries = entries.filter(pk__in=first.values("entry")).with_suggestion(counting="id")
            return entries.filter(Q(counting__in=first.values("pk")))
        if self.order in (Order.ALPHABET, Order.BACKWARDS):
            everything = Entry.objects.filter(lexicon=self.lexicon)
        elif self.suggestion or self.against:
            everything = self._in_range(Entry.objects.all().owned_by(self.lexicon))
        else:
            return entries.none()  # sorting is all the work
        return entries.filter(pk__in=everything.order_by(*ordering, "id")[:most].values("pk"))

    def _narrowed(self, entries: EntryQuerySet) -> EntryQuerySet:
        """Tell the database which ids are worth reading. It leaves out nothing that fits."""
        if self._key or self.among is not None:
            return entries
        if self.opposition:
            return self.opposition.candidates(entries)
        if self.suggestion in _SIGNS:
            signed = self._suggestions().filter(folded__range=_SIGNS[self.suggestion])
            return entries.filter(pk__in=signed.values("entry"))
        return self._in_range(entries)

    def _in_range(self, entries: EntryQuerySet) -> EntryQuerySet:
        ids = Entry.objects.filter(lexicon=self.lexicon).values_list("id", flat=True)
        return entries.filter(pk__range=(ids.first() or 0, ids.last() or 0))

    def _suggestions(self) -> QuerySet[Suggestion]:
        return Suggestion.objects.filter(source__in=self.lexicon.imports.published())

    @property
    def _key(self) -> str:
        return self.lexicon.language_rules.key(self.q)

    @property
    def _found(self) -> QuerySet[Entry, Any]:
        """Writers differ in where they put spaces, so these count for nothing."""
        joined = Replace("key", Value(" "), output_field=models.TextField())
        found = Entry.objects.alias(joined=joined)
        found = found.filter(joined__contains=self._key.replace(" ", ""))
        merged = found.variants().values("merged_into")
        own = Q(lexicon=self.lexicon) if self.among is None else Q(pk__in=self.among)
        return found.filter(own).values("pk").union(merged, all=True)


def _first_words(entries: EntryQuerySet, count: int) -> list[str]:
    """The entries' keys, each once: more than `count` of them, if there are as many."""
    keys, most = entries.values_list("key", flat=True), 4 * count
    while len(found := list(keys[:most])) == most and len(set(found)) <= count:
        most *= 8
    return list(dict.fromkeys(found))
