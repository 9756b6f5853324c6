"""The report that is frozen with a judged round. Round's docstring gives its shape."""

from collections.abc import Iterable, Sequence
from typing import Any

from annotation.models import Batch, Item, SeatRole, Tag
from tarazu_core.statistics.agreement import statistics_of

Word = dict[str, Any]


def write_report(batch: Batch, sample: Sequence[Item]) -> dict[str, Any]:
    words = [_compare(item) for item in sample]
    reports = batch.rounds.exclude(judged_at=None).values_list("report", flat=True)
    earlier = [word for report in reports for word in report["words"]]
    seen = {word["id"] for word in earlier}
    pooled = earlier + words
    return {
        "words": words,
        "statistics": statistics_of(score_pairs(words)),
        "pooled": {
            "sample_size": len(pooled),
            "matches": sum(word["match"] for word in pooled),
            "statistics": statistics_of(score_pairs(pooled)),
        },
        "revised": len(_revised(batch) - seen),
        "redrawn": sum(word["id"] in seen for word in words),
    }


def score_pairs(words: Iterable[Word]) -> list[tuple[int, int]]:
    """The linguist's and the expert's score for each word that neither flagged."""
    pairs = ((word["linguist"]["score"], word["expert"]["score"]) for word in words)
    return [pair for pair in pairs if None not in pair]


def disagreements(words: Iterable[Word]) -> list[Word]:
    """Widest first. A flag against a score counts as the widest."""

    def width(word: Word) -> int:
        return next((abs(ours - theirs) for ours, theirs in score_pairs([word])), 5)

    return sorted((word for word in words if not word["match"]), key=width, reverse=True)


def _compare(item: Item) -> Word:
    entry = item.entry
    # In an audit, the imported score stands where the linguist's would.
    ours, theirs = item.linguist_tag or Tag(score=entry.score), item.expert_tag
    assert theirs is not None
    return {
        "id": entry.pk,
        "word": entry.spelling,
        "pos": entry.pos,
        "sense": entry.sense,
        "suggestion": item.suggestion.folded if item.suggestion else None,
        "linguist": {"score": ours.score, "flag": ours.flag, "comment": ours.comment},
        "expert": {"score": theirs.score, "flag": theirs.flag, "comment": theirs.comment},
        "match": ours.score == theirs.score,  # a flag has no score, so two flags match
    }


def _revised(batch: Batch) -> set[int]:
    """Entries whose score from the linguist is not what it was when this round opened."""
    log = batch.tags.filter(side=SeatRole.LINGUIST, applied=True).order_by("id")
    before = dict(log.filter(round__lt=batch.round).values_list("entry_id", "score"))
    if not before:
        return set()
    now = dict(log.filter(round=batch.round).values_list("entry_id", "score"))
    return {entry for entry, score in now.items() if before.get(entry, score) != score}
