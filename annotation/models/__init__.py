from annotation.models.batches import (
    AT_WORK,
    GATE_ROLES,
    LONGEST_COMMENT,
    OPEN,
    PANEL,
    Batch,
    BatchEvent,
    DraftComment,
    Flag,
    Item,
    Seat,
    SeatRole,
    Tag,
    with_tags,
)
from annotation.models.gold import GoldWord, Practice, PracticeAnswer
from annotation.models.history import EntryChange, Ruling, ScoreChange, SetAside
from annotation.models.releases import Release, ReleaseContent
from annotation.models.review import Dismissal, RelatedWords
from annotation.models.rounds import Credit, Round

__all__ = [
    "AT_WORK",
    "GATE_ROLES",
    "LONGEST_COMMENT",
    "OPEN",
    "PANEL",
    "Batch",
    "BatchEvent",
    "Credit",
    "Dismissal",
    "DraftComment",
    "EntryChange",
    "Flag",
    "GoldWord",
    "Item",
    "Practice",
    "PracticeAnswer",
    "RelatedWords",
    "Release",
    "ReleaseContent",
    "Round",
    "Ruling",
    "ScoreChange",
    "Seat",
    "SeatRole",
    "SetAside",
    "Tag",
    "with_tags",
]
