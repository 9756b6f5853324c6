"""The words to which another lexicon gives the opposite sign.

The database answers where that lexicon has one entry for a word. Where it has several, or spellings
were merged, the scorer's own rule chooses among them.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db.models import Count, Exists, ExpressionWrapper, F, IntegerField, OuterRef, Q, Value
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from annotation.blindness import visible_entries
from lexicon_app.lexicons.models import EntryQuerySet, matched_by_variants
from lexicon_app.models import Entry, Lexicon, User


class Opposition:
    """One request's comparison. Each entry counts with its score, or else its suggestion."""

    def __init__(self, lexicon: Lexicon, other: Lexicon, viewer: User) -> None:
        self.lexicon, self.other, self.viewer = lexicon, other, viewer
        self._merged = matched_by_variants(lexicon, other)
        theirs = visible_entries(viewer, other).with_suggestion(hint="folded")
        self._theirs: Any = theirs.annotate(whole=Coalesce("score", "hint"))

    def candidates(self, entries: EntryQuerySet) -> EntryQuerySet:
        """Those that the other lexicon may have. It tells the database which ids to read."""
        keys = Entry.objects.filter(lexicon=self.other).values("key")
        shared = Entry.objects.filter(lexicon=self.lexicon, key__in=keys)
        return entries.filter(Q(pk__in=shared.values("pk")) | Q(pk__in=self._merged))

    def opposed(self, entries: EntryQuerySet) -> EntryQuerySet:
        agreeing = [pk for pk, (ours, theirs) in self._chosen.items() if ours * theirs >= 0]
        return self._possibly_opposed(entries, self._merged).exclude(pk__in=agreeing)

    def their_scores(self, entry_ids: Sequence[int]) -> dict[int, float]:
        """By id: the score that the other lexicon gives each of these opposed words."""
        keys = dict(Entry.objects.filter(pk__in=entry_ids).values_list("id", "key"))
        theirs = self._theirs.filter(key__in=set(keys.values()))
        by_key = dict(theirs.values_list("key", "whole"))
        return {
            pk: self._chosen[pk][1] if pk in self._chosen else by_key.get(key, 0)
            for pk, key in keys.items()
        }

    def _possibly_opposed(self, entries: EntryQuerySet, merged: set[int]) -> EntryQuerySet:
        """Those that meet any entry of the other sign, and the `merged` ones."""
        entries = entries.exclude(score=0).with_suggestion(own="folded")
        entries = entries.annotate(ours=Coalesce("score", "own"))
        theirs = self._theirs.filter(_fits("pos"), _fits("sense"), key=OuterRef("key"))
        product = ExpressionWrapper(F("whole") * OuterRef("ours"), IntegerField())
        is_opposed = Exists(theirs.alias(product=product).filter(product__lt=0))
        return entries.filter(Q(is_opposed) | Q(pk__in=merged))

    @cached_property
    def _chosen(self) -> dict[int, tuple[float, float]]:
        """Our score and theirs, for the entries that need the scorer's rule. 0 stands for none."""
        others = Entry.objects.filter(lexicon=self.other).values("key")
        repeated = others.alias(n=Count("*")).filter(n__gt=1).values("key")
        unsure = Entry.objects.filter(lexicon=self.lexicon, key__in=repeated)
        ids = set(self._merged)
        if unsure.exists():
            ids.update(self._possibly_opposed(unsure, set()).values_list("id", flat=True))
        if not ids:
            return {}
        from annotation.score_columns import scores_beside

        found = scores_beside(self.lexicon, self.other, self.viewer, scores="all", among=list(ids))
        return dict.fromkeys(ids, (0.0, 0.0)) | {pk: (ours, theirs) for pk, ours, theirs in found}


def _fits(field: str) -> Q:
    """Their entry has our value, or one of the two has none."""
    return Q(**{field: ""}) | Q(**{field: OuterRef(field)}) | Q(Exact(Value(""), OuterRef(field)))
