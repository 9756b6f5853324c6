"""The words to which another lexicon gives the opposite sign.

The database answers where that lexicon has one entry for a word. Where it has several, or spellings
were merged, the scorer's own rule chooses among them.
"""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Exists, ExpressionWrapper, F, IntegerField, OuterRef, Q, Value
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact

from annotation.blindness import visible_entries
from lexicon_app.lexicons.models import EntryQuerySet, matched_by_variants
from lexicon_app.models import Entry, Lexicon, User


def opposed(
    entries: EntryQuerySet, lexicon: Lexicon, other: Lexicon, viewer: User | None
) -> EntryQuerySet:
    """Those of the entries whose score, or else suggestion, has the other sign."""
    entries = entries.exclude(score=0).with_suggestion(own="folded")
    entries = entries.annotate(ours=Coalesce("score", "own"))
    theirs = _scored(other, viewer).filter(_fits("pos"), _fits("sense"))
    theirs = theirs.filter(key=OuterRef("key"))
    product = ExpressionWrapper(F("whole") * OuterRef("ours"), IntegerField())
    is_opposed = Q(Exists(theirs.alias(product=product).filter(product__lt=0)))
    repeated = Entry.objects.filter(lexicon=other).values("key").alias(n=Count("*")).filter(n__gt=1)
    unsure = Entry.objects.filter(lexicon=lexicon, key__in=repeated.values("key"))
    ids, merged = list(unsure.values_list("id", flat=True)), matched_by_variants(lexicon, other)
    if not ids and not merged:
        return entries.filter(is_opposed)
    entries = entries.filter(is_opposed | Q(pk__in=merged))
    ours = dict(entries.filter(pk__in=[*ids, *merged]).values_list("id", "ours"))
    chosen = their_scores(list(ours), lexicon, other, viewer)
    return entries.exclude(pk__in=[pk for pk in ours if (ours[pk] or 0) * chosen.get(pk, 0) >= 0])


def their_scores(
    entry_ids: Sequence[int], lexicon: Lexicon, other: Lexicon, viewer: User | None
) -> dict[int, float]:
    """By id: the score that the other lexicon gives each of these opposed words."""
    keys = dict(Entry.objects.filter(pk__in=entry_ids).values_list("id", "key"))
    theirs = _scored(other, viewer).filter(key__in=set(keys.values()))
    rows = list(theirs.exclude(whole=None).values_list("key", "whole"))
    is_merged = not matched_by_variants(lexicon, other).isdisjoint(keys)
    if len(by_key := dict(rows)) == len(rows) and not is_merged:
        return {pk: by_key[key] for pk, key in keys.items() if key in by_key}
    from annotation.score_columns import scores_beside

    found = scores_beside(lexicon, other, viewer, scores="all", among=entry_ids)
    return {pk: score for pk, _ours, score in found}


def _scored(other: Lexicon, viewer: User | None) -> Any:
    """Its entries, with `whole`: the score, or else the suggestion."""
    entries = visible_entries(viewer, other)
    return entries.with_suggestion(hint="folded").annotate(whole=Coalesce("score", "hint"))


def _fits(field: str) -> Q:
    """Their entry has our value, or one of the two has none."""
    return Q(**{field: ""}) | Q(**{field: OuterRef(field)}) | Q(Exact(Value(""), OuterRef(field)))
