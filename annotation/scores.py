"""The one function that sets an accepted score."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models.functions import Coalesce

from annotation.models import Batch, Ruling, ScoreChange, SeatRole, Tag
from lexicon_app.bulk import chunks, insert_rows
from lexicon_app.models import Entry, Origin


class OfferedScore(NamedTuple):
    """A score that is offered for an entry. None offers to leave the entry without one."""

    entry_id: int
    score: int | None
    origin: str
    checked: bool = False
    given_at: datetime | None = None
    tag_id: int | None = None
    ruling_id: int | None = None
    mean: float | None = None  # of a panel's ratings; `tag_id` is then the latest of them

    @classmethod
    def by_ruling(cls, ruling: Ruling) -> "OfferedScore":
        return cls(ruling.entry_id, ruling.score, Origin.RULING, True, ruling.at, None, ruling.pk)

    @classmethod
    def by_tag(cls, tag: Tag, origin: str) -> "OfferedScore":
        checked = tag.role == SeatRole.EXPERT and not tag.flag
        return cls(tag.entry_id, tag.score, origin, checked, tag.at, tag.pk)


class _Standing(NamedTuple):
    """An entry's accepted score. The time is known only for a checked one."""

    score: int | None
    origin: str
    checked: bool
    given_at: datetime | None = None


def score_of(entry: Entry) -> OfferedScore:
    """The entry's accepted score, with the tag or ruling behind it."""
    plain = OfferedScore(entry.pk, entry.score, entry.origin, entry.checked)
    last = entry.score_changes.last()
    if last is None or entry.origin == Origin.IMPORTED:
        return plain
    return plain._replace(tag_id=last.tag_id, ruling_id=last.ruling_id, mean=last.mean)


def set_scores(
    scores: Iterable[OfferedScore],
    batch: Batch | None = None,
    *,
    by_merge: bool = False,
    restoring: bool = False,
) -> set[int]:
    """Give entries their scores, in the caller's transaction. Returns the ids left as they were.

    A checked score is replaced only by a later checked one. If a later unchecked tag differs from
    it, the word waits for a ruling in `batch`. An imported score replaces nothing that a person
    gave, and its record is its import. Every other change is kept as a ScoreChange.

    A merge moves a score between two spellings, and its undo moves it back. Both always replace it.
    Those changes, and those made while `restoring` earlier scores, are kept even if imported.
    """
    offered = {scored.entry_id: scored for scored in scores}
    taken, left, disputed, imported = [], set(), [], {}
    for entry_id, standing in _lock(sorted(offered)):
        scored = offered[entry_id]
        if by_merge or _replaces(scored, standing):
            taken.append(scored)
            if standing.origin == Origin.IMPORTED:
                imported[entry_id] = standing.score
            continue
        left.add(entry_id)
        if scored.score != standing.score and _is_later(scored, standing):
            disputed.append(entry_id)
    _store(taken)
    kept = (each for each in taken if by_merge or restoring or each.origin != Origin.IMPORTED)
    _record(kept, batch, imported)
    if batch and disputed:
        batch.items.filter(entry__in=disputed).update(awaits_ruling=True)
    return left


def _replaces(scored: OfferedScore, standing: _Standing) -> bool:
    if scored.origin == standing.origin == Origin.PANEL:
        return True  # the same pool of ratings, counted again
    if standing.checked:
        return scored.checked and _is_later(scored, standing)
    return scored.origin != Origin.IMPORTED or standing.origin in ("", Origin.IMPORTED)


def _is_later(scored: OfferedScore, standing: _Standing) -> bool:
    if scored.given_at is None or standing.given_at is None:
        return True
    # A coarse clock can give two things the same time. The ruling then counts as the later one.
    if scored.given_at == standing.given_at:
        return scored.ruling_id is not None
    return scored.given_at > standing.given_at


def _lock(entry_ids: list[int]) -> Iterator[tuple[int, _Standing]]:
    for some in chunks(entry_ids):
        entries = Entry.objects.select_for_update(no_key=True).filter(pk__in=some).order_by("id")
        rows = list(entries.values_list("id", "score", "origin", "checked"))
        changes = ScoreChange.objects.filter(entry__in=[row[0] for row in rows if row[3]])
        given_at = dict(changes.values_list("entry", Coalesce("ruling__at", "tag__at", "at")))
        for pk, score, origin, checked in rows:
            yield pk, _Standing(score, origin, checked, given_at.get(pk))


def _store(taken: list[OfferedScore]) -> None:
    alike = defaultdict(list)
    for each in taken:
        origin = "" if each.score is None else each.origin
        alike[each.score, origin, each.checked].append(each.entry_id)
    for (score, origin, checked), entry_ids in alike.items():
        for some in chunks(entry_ids):
            Entry.objects.filter(pk__in=some).update(score=score, origin=origin, checked=checked)


def _record(
    changes: Iterable[OfferedScore], batch: Batch | None, imported: dict[int, int | None]
) -> None:
    """`imported` holds the imported scores that the changes replace."""
    batch_id = batch.pk if batch else None
    columns = ("entry_id", "score", "origin", "tag_id", "ruling_id", "mean")
    rows = (
        (batch_id, imported.get(each.entry_id), *(getattr(each, column) for column in columns))
        for each in changes
    )
    insert_rows(ScoreChange, ["batch_id", "imported_before", *columns], rows)
