"""What differs between two releases."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.blindness import has_hidden_entries, hidden_among
from annotation.models import Release
from lexicon_app.models import User
from tarazu_core.releases.rows import Released, parse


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


def compare_releases(old: Release, new: Release, viewer: User) -> tuple[list[Difference], bool]:
    """The differences that the viewer may see, and whether any entry is hidden from them."""
    found = compare(old.lines(), new.lines(), same_lexicon=old.lexicon_id == new.lexicon_id)
    hidden = hidden_among(viewer, (pk for each in found for pk in each.entry_ids))
    # Saying so only when a hidden entry differs would tell that its score changed.
    is_blind = any(has_hidden_entries(viewer, each.lexicon) for each in (old, new))
    return [each for each in found if not (hidden and hidden & each.entry_ids)], is_blind


def compare(
    old_lines: list[bytes], new_lines: list[bytes], *, same_lexicon: bool = True
) -> list[Difference]:
    """In the releases' own order. Between two lexicons, entries pair up by what they spell."""
    only_old = dict.fromkeys(old_lines, True)  # until the next line has taken the shared ones out
    only_new = [line for line in new_lines if not only_old.pop(line, False)]
    old, new = (
        {row.entry_id if same_lexicon else _identity(row): row for row in parse(lines)}
        for lines in (only_old, only_new)
    )
    pairs = ((old.get(key), new.get(key)) for key in new | old)
    return [Difference(kind, *pair) for pair in pairs if (kind := _kind(*pair))]


def _identity(row: Released) -> tuple[str, str, str]:
    return row.spelling, row.pos, row.sense


def _kind(old: Released | None, new: Released | None) -> Kind | None:
    if old is None or new is None:
        return Kind.ADDED if new else Kind.REMOVED
    if old.score != new.score:
        return Kind.RESCORED
    if _identity(old) != _identity(new) or list(old.variants) != list(new.variants):
        return Kind.CORRECTED
    return Kind.CONFIRMED if old.origin != new.origin else None
