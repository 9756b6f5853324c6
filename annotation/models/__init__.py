from annotation.models.batches import (
    AT_WORK,
    LONGEST_COMMENT,
    Assignment,
    Batch,
    BatchEvent,
    Flag,
    Item,
    Round,
    SeatRole,
    Tag,
)
from annotation.models.history import EntryChange, Ruling, ScoreChange
from annotation.models.releases import Release, ReleaseContent

__all__ = [
    "AT_WORK",
    "LONGEST_COMMENT",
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
    "SeatRole",
    "Tag",
]
