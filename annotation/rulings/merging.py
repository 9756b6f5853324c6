"""Merging spelling variants into one entry, and undoing that.

A variant stays in the database, retired, with its own tags and rulings. The kept entry answers for
its spelling, shows its history, pools its ratings and is gold if the variant was.
"""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.blindness import visible_entries
from annotation.models import OPEN, Batch, EntryChange, GoldWord, Item
from annotation.ratings import panel_scores, pool_again
from annotation.rulings.corrections import lock_words
from annotation.rulings.services import rule_on
from annotation.scores import OfferedScore, score_of, set_scores
from lexicon_app.models import Entry, Origin, Suggestion, User
from tarazu_core.errors import Conflict, TarazuError

MOST_SPELLINGS = 10


def scores_among(entries: Sequence[Entry]) -> set[int | None]:
    """The scores that a merge has to choose from. None stands for a ruling of “No score”."""
    return {entry.score for entry in entries if entry.score is not None or entry.checked}


@transaction.atomic
def merge_entries(
    kept: Entry,
    variants: Sequence[Entry],
    *,
    by: User,
    settled: Sequence[int | None] = (),
    reason: str = "",
) -> EntryChange:
    """Make `variants` other spellings of `kept`. The entries hold the scores that `by` saw.

    Where their scores differ, `settled` holds the one score to rule, as in `[1]` or `[None]`.
    """
    seen = {entry.pk: (entry.score, entry.checked) for entry in (kept, *variants)}
    item = kept.items.exclude(batch__state=Batch.State.CANCELLED).last()
    if item:
        Batch.objects.locked(item.batch_id)  # locks go in the order batch, lexicon, entry
        item.refresh_from_db()
    lock_words(kept.lexicon, by)
    entries = _locked(list(seen), by)
    if {entry.pk: (entry.score, entry.checked) for entry in entries} != seen:
        raise Conflict(_("A score has changed since you opened the page. Check it and try again."))
    kept, *variants = entries
    check_mergeable(entries)
    _check_variants(variants)
    surest = max(entries, key=lambda entry: (entry.checked, entry.score is not None))
    if settled or surest is not kept:
        _check_not_in_open_batch([kept])
    if len(scores_among(entries)) > 1 and not settled:
        raise TarazuError(_("These spellings have different scores. Choose the one that counts."))

    before = score_of(kept)
    undo: dict[str, Any] = {"variants": [each.pk for each in variants], "before": before._asdict()}
    undo["gold"] = _pass_on_gold(kept, variants)
    Entry.objects.filter(pk__in=undo["variants"]).update(retired=True, merged_into=kept)
    undo["suggestions"] = _lend_suggestions(kept, variants)
    if settled:
        undo["item"] = item and [item.pk, item.ruling_id, item.awaits_ruling]
        rule_on(kept, settled[0], by=by, comment=reason)
    elif surest is not kept:
        set_scores([score_of(surest)._replace(entry_id=kept.pk)], by_merge=True)
    _pool_ratings([kept])
    undo["after"] = _source_of_score(kept)
    spellings = " / ".join(each.spelling for each in variants)
    change = {"kind": EntryChange.Kind.MERGED, "reason": reason, "by": by}
    for variant in variants:
        variant.changes.create(old_spelling=kept.spelling, **change)
    return kept.changes.create(old_spelling=spellings, undo=undo, **change)


def check_mergeable(entries: Sequence[Entry]) -> None:
    if not 2 <= len(entries) <= MOST_SPELLINGS:
        raise TarazuError(_("Choose from 2 to %d spellings of one word.") % MOST_SPELLINGS)
    if retired := next((entry for entry in entries if entry.retired), None):
        raise Conflict(_("“%s” is retired, or has been merged already.") % retired)
    kinds = {(entry.lexicon_id, entry.sense) for entry in entries}
    if len(kinds) > 1 or len({entry.pos for entry in entries} - {""}) > 1:
        raise TarazuError(_("Only words with the same part of speech and sense can be merged."))


@transaction.atomic
def undo_merge(merge: EntryChange, *, by: User) -> None:
    """Each spelling gets its own score back. A score that was given since the merge stays."""
    lock_words(merge.entry.lexicon, by)
    merge.refresh_from_db()
    if not (undo := merge.undo):
        raise Conflict(_("This merge has already been undone."))
    entries = _locked([merge.entry_id, *undo["variants"]], by)
    kept = entries[0]
    Entry.objects.filter(pk__in=undo["variants"]).update(retired=False, merged_into=None)
    Suggestion.objects.filter(pk__in=undo["suggestions"], entry=kept).delete()
    if gold := undo.get("gold"):
        GoldWord.objects.filter(pk=gold["pk"], score=gold["score"]).update(entry=gold["from"])
    before = OfferedScore(**undo["before"])
    if _source_of_score(kept) == undo["after"] and score_of(kept) != before:
        set_scores([before], by_merge=True)
        if item := undo.get("item"):
            Item.objects.filter(pk=item[0]).update(ruling=item[1], awaits_ruling=item[2])
    _pool_ratings(entries)
    EntryChange.objects.filter(pk=merge.pk).update(undo=None)
    for entry in entries:
        entry.changes.create(kind=EntryChange.Kind.SEPARATED, by=by)


def _locked(entry_ids: list[int], by: User) -> list[Entry]:
    found = Entry.objects.select_for_update(no_key=True).order_by("id").in_bulk(entry_ids)
    if visible_entries(by).filter(pk__in=entry_ids).count() < len(entry_ids):
        raise Conflict(_("One of these words is in your own blind sample. Wait for the round."))
    return [found[pk] for pk in entry_ids]


def _check_variants(variants: Sequence[Entry]) -> None:
    _check_not_in_open_batch(variants, or_as_check=True)
    if other := Entry.objects.filter(merged_into__in=variants).first():
        message = _("“%s” already has other spellings. Keep it, or undo its merge first.")
        raise Conflict(message % other.merged_into)


def _check_not_in_open_batch(entries: Sequence[Entry], *, or_as_check: bool = False) -> None:
    is_open = Q(is_open=True) | Q(is_check=True, batch__state__in=OPEN if or_as_check else ())
    if item := Item.dealt.filter(is_open, entry__in=entries).first():
        message = _("“%(word)s” is in %(batch)s. Merge it when that is accepted or cancelled.")
        raise Conflict(message % {"word": item.entry, "batch": item.batch})


def _pass_on_gold(kept: Entry, variants: Sequence[Entry]) -> dict[str, Any] | None:
    """A kept entry that is not gold takes over from a variant that is. Returns what undo needs."""
    gold = GoldWord.objects.in_force().filter(entry__in=variants).first()
    if gold is None or gold.entry.score is None or GoldWord.objects.filter(entry=kept).exists():
        return None
    undo = {"pk": gold.pk, "score": gold.entry.score, "from": gold.entry_id}
    gold.note, gold.score, gold.entry = gold.current_note, gold.entry.score, kept
    gold.save()
    return undo


def _lend_suggestions(kept: Entry, variants: Sequence[Entry]) -> list[int]:
    """A kept entry with no suggestion gets copies of its variants'. Returns their ids."""
    if kept.suggestions.exists():
        return []
    by_source = {each.source_id: each for each in Suggestion.objects.filter(entry__in=variants)}
    for suggestion in by_source.values():
        suggestion.pk, suggestion.entry = None, kept
        suggestion.save()
    return [each.pk for each in by_source.values()]


def _pool_ratings(entries: Sequence[Entry]) -> None:
    """A score that comes from a panel follows the new mean."""
    ids = [entry.pk for entry in entries]
    pools = pool_again(entries[0].lexicon, ids)
    by_panels = Entry.objects.filter(pk__in=ids, origin=Origin.PANEL)
    means = {entry.pk: score_of(entry).mean for entry in by_panels}
    set_scores(panel_scores({pk: pools[pk] for pk in means if pools[pk].mean != means[pk]}))


def _source_of_score(entry: Entry) -> list[Any]:
    """What tells whether the entry has been scored again."""
    entry.refresh_from_db()
    scored = score_of(entry)
    return [scored.score, scored.origin, scored.tag_id, scored.ruling_id]
