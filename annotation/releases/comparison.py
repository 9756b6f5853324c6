"""What differs between two releases."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.releases.rows import Released, parse


class Kind(models.TextChoices):
    RESCORED = "rescored", _("Other score")
    CORRECTED = "corrected", _("Corrected spelling or part of speech")
    CONFIRMED = "confirmed", _("Same score, by another route")
    ADDED = "added", _("Added")
    REMOVED = "removed", _("Removed")


class Difference(NamedTuple):
    kind: Kind
    old: Released | None
    new: Released | None

    @property
    def entry_ids(self) -> set[int]:
        return {row.entry_id for row in (self.old, self.new) if row}


def compare(
    old_lines: list[bytes], new_lines: list[bytes], *, same_lexicon: bool = True
) -> list[Difference]:
    """In the releases' own order. Between two lexicons, entries pair up by what they spell."""

    def unshared(lines: list[bytes], others: list[bytes]) -> dict[object, Released]:
        shared = set(others)
        rows = parse([line for line in lines if line not in shared])
        return {row.entry_id if same_lexicon else _identity(row): row for row in rows}

    old, new = unshared(old_lines, new_lines), unshared(new_lines, old_lines)
    pairs = ((old.get(key), new.get(key)) for key in new | old)
    return [Difference(kind, *pair) for pair in pairs if (kind := _kind(*pair))]


def _identity(row: Released) -> tuple[str, str, str]:
    return row.spelling, row.pos, row.sense


def _kind(old: Released | None, new: Released | None) -> Kind | None:
    if old is None or new is None:
        return Kind.ADDED if new else Kind.REMOVED
    if old.score != new.score:
        return Kind.RESCORED
    if _identity(old) != _identity(new):
        return Kind.CORRECTED
    return Kind.CONFIRMED if old.origin != new.origin else None
