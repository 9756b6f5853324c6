"""What the grid shows of each entry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.blindness import masked_entries, visible_items
from annotation.browse.states import State, state_of_entry
from annotation.models import Item
from annotation.rulings.services import seen_marks
from lexicon_app.bulk import chunks
from lexicon_app.models import Entry, Origin, PartOfSpeech, User
from lexicon_app.web.tags import signed

_FIELDS = ("spelling", "key", "pos", "sense", "gloss", "frequency", "checked", "merged_into")


@dataclass
class Row:
    entry: Any  # a masked entry
    variants: list[str]
    seen: str  # empty for a hidden entry
    waiting: Item | None  # its place in an open batch, if it was ruled on there
    is_same_word: bool = False  # as the row above
    theirs: float | None = None

    @property
    def pos(self) -> str:
        return str(PartOfSpeech(self.entry.pos).label) if self.entry.pos else ""

    @property
    def score(self) -> int | None:
        """A ruling that waits for its batch is shown in place of the accepted score."""
        ruling = self.waiting and self.waiting.ruling
        return ruling.score if ruling else self.entry.shown_score

    @property
    def is_ruled(self) -> bool:
        entry = self.entry
        has_none = entry.checked and entry.shown_score is None and not entry.is_hidden
        return bool(self.waiting) or has_none or entry.shown_origin == Origin.RULING

    @property
    def value(self) -> str:
        return "N" if self.is_ruled and self.score is None else signed(self.score)

    @property
    def status(self) -> str:
        entry = self.entry
        if entry.is_hidden:
            return _("In your blind sample")
        if self.waiting:
            return _("Counts when %s closes") % self.waiting.batch
        if entry.state == State.ACCEPTED:
            return str(Origin(entry.shown_origin).label)
        return str(State(entry.state).label)

    def cell(self) -> dict[str, Any]:
        """For static/js/grid/scores.js."""
        return {"value": self.value, "score": self.score, "status": self.status, "seen": self.seen}


def rows_of(entry_ids: Sequence[int], viewer: User) -> list[Row]:
    """In the order of the ids."""
    rows: list[Row] = []
    for some in chunks(entry_ids):
        # A score that changes between the two queries then counts as not seen.
        marks = seen_marks(some)
        entries = masked_entries(viewer).only(*_FIELDS).annotate(state=state_of_entry(viewer))
        found: dict[int, Any] = entries.in_bulk(some)
        variants: dict[int, list[str]] = {}
        merged = Entry.objects.filter(merged_into__in=some).order_by("id")
        for kept, spelling in merged.values_list("merged_into", "spelling"):
            variants.setdefault(kept, []).append(spelling)
        waiting = _waiting_rulings([pk for pk in found if not found[pk].is_hidden], viewer)
        for entry in (found[pk] for pk in some if pk in found):
            pk, is_same_word = entry.pk, bool(rows) and rows[-1].entry.key == entry.key
            seen = "" if entry.is_hidden else marks[pk]
            rows.append(Row(entry, variants.get(pk, []), seen, waiting.get(pk), is_same_word))
    return rows


def _waiting_rulings(entry_ids: list[int], viewer: User) -> dict[int, Item]:
    items = Item.objects.filter(entry__in=entry_ids, is_open=True, ruling__isnull=False)
    if not items.exists():
        return {}
    in_sight = visible_items(viewer).filter(entry__in=entry_ids).values("pk")
    items = items.filter(Q(ruling__by=viewer) | Q(pk__in=in_sight))
    return {item.entry_id: item for item in items.select_related("ruling", "batch")}
