from annotation.models.batches import (
    AT_WORK,
    LONGEST_COMMENT,
    Batch,
    BatchEvent,
    Credit,
    DraftComment,
    Flag,
    Item,
    Round,
    Seat,
    SeatRole,
    Tag,
    with_tags,
)
from annotation.models.history import EntryChange, Ruling, ScoreChange
from annotation.models.releases import Release, ReleaseContent

__all__ = [
    "AT_WORK",
    "LONGEST_COMMENT",
    "Batch",
    "BatchEvent",
    "Credit",
    "DraftComment",
    "EntryChange",
    "Flag",
    "Item",
    "Release",
    "ReleaseContent",
    "Round",
    "Ruling",
    "ScoreChange",
    "Seat",
    "SeatRole",
    "Tag",
    "with_tags",
]
