"""The report that is frozen with a judged round of the gate.

Version 1 holds `statistics`; `words`, each with `id`, `word`, `pos`, `sense`, `suggestion`,
`match`, and the `score`, `flag` and `comment` of `linguist` and `expert`; `pooled`, over this round
and the earlier ones; `revised`, the unsampled words changed in this round; and `redrawn`, the
sampled words that were in an earlier sample.

Version 2 adds `verdict`, the kind of the batch's event; `failed_checks`, such as "4/10" or empty;
and `polar`, the `part` of the linguist's `whole` number of scores that is not 0. A change of shape
takes a new `version`.
A word's `shown` is the suggestion that was in the linguist's view. Format 1 did not record it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from annotation.models import Batch, Credit, Item, Round, SeatRole, Tag
from tarazu_core.statistics.agreement import statistics_of
from tarazu_core.statistics.gate import is_match

REPORT_VERSION = 2
Word = dict[str, Any]


def write_report(current: Round, sample: Sequence[Item]) -> dict[str, Any]:
    batch = current.batch
    words = [_compare(item, current.match_rule) for item in sample]
    scores = linguist_scores(batch)
    earlier = _judged_words(batch)
    seen = {word["id"] for word in earlier}
    pooled = earlier + words
    return {
        "version": REPORT_VERSION,
        "words": words,
        "statistics": statistics_of(score_pairs(words)),
        "pooled": {
            "sample_size": len(pooled),
            "matches": sum(word["match"] for word in pooled),
            "statistics": statistics_of(score_pairs(pooled)),
        },
        "revised": len(_revised(batch) - seen),
        "redrawn": sum(word["id"] in seen for word in words),
        "polar": {"part": sum(score != 0 for score in scores), "whole": len(scores)},
    }


def linguist_scores(batch: Batch) -> list[int]:
    """Over the whole batch. An audit has none."""
    tags = batch.tags.filter(role=SeatRole.LINGUIST, current_in__isnull=False)
    return [score for score in tags.values_list("score", flat=True) if score is not None]


def credits_of(judged: Round, sample: Sequence[Item]) -> list[Credit]:
    """Each word counts for the authors of its tags, whoever has their seats now."""
    matches = defaultdict(list)
    for item, word in zip(sample, judged.report["words"], strict=True):
        for tag in item.tags:
            matches[tag.author_id, tag.role].append(word["match"])
    return [
        Credit(round=judged, user_id=author, role=role, words=len(own), matches=sum(own))
        for (author, role), own in matches.items()
    ]


def score_pairs(words: Iterable[Word]) -> list[tuple[int, int]]:
    """The linguist's and the expert's score for each word that neither flagged."""
    pairs = ((word["linguist"]["score"], word["expert"]["score"]) for word in words)
    return [pair for pair in pairs if None not in pair]


def disagreements(words: Iterable[Word]) -> list[Word]:
    """Widest first. A flag against a score counts as the widest."""

    def width(word: Word) -> int:
        return next((abs(ours - theirs) for ours, theirs in score_pairs([word])), 5)

    return sorted((word for word in words if not word["match"]), key=width, reverse=True)


def expert_tags(batch: Batch) -> dict[int, dict[str, Any]]:
    """The expert's tag on each judged word. A disagreement also has its rank, widest first."""
    latest = {word["id"]: word for word in _judged_words(batch)}
    ranked = {
        word["id"]: word["expert"] | {"rank": rank}
        for rank, word in enumerate(disagreements(latest.values()))
    }
    return {
        pk: {"expert": word["expert"], "disagreement": ranked.get(pk)}
        for pk, word in latest.items()
    }


def _judged_words(batch: Batch) -> list[Word]:
    reports = batch.rounds.judged().values_list("report", flat=True)
    return [word for report in reports for word in report["words"]]


def _compare(item: Item, rule: str) -> Word:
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
        "shown": item.linguist_tag.suggestion_shown if item.linguist_tag else None,
        "linguist": {"score": ours.score, "flag": ours.flag, "comment": ours.comment},
        "expert": {"score": theirs.score, "flag": theirs.flag, "comment": theirs.comment},
        "match": is_match(ours.score, theirs.score, rule),
    }


def _revised(batch: Batch) -> set[int]:
    """Entries whose score from the linguist is not what it was when this round opened."""
    log = batch.tags.filter(role=SeatRole.LINGUIST, applied=True).order_by("id")
    before = dict(log.filter(round__lt=batch.round).values_list("entry_id", "score"))
    if not before:
        return set()
    now = dict(log.filter(round=batch.round).values_list("entry_id", "score"))
    return {entry for entry, score in now.items() if before.get(entry, score) != score}
