from annotation.batches.models import Assignment, Batch, BatchEvent, Item, Side
from annotation.gate.models import Round
from annotation.history.models import EntryChange, ScoreChange
from annotation.releases.models import Release, ReleaseContent
from annotation.rulings.models import Ruling
from annotation.tagging.models import Flag, Tag

__all__ = [
    "Assignment",
    "Batch",
    "BatchEvent",
    "EntryChange",
    "Flag",
    "Item",
    "Release",
    "ReleaseContent",
    "Round",
    "Ruling",
    "ScoreChange",
    "Side",
    "Tag",
]
