"""The checks applied to scores: only to those that the viewer may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from annotation.blindness import veiled_entry_ids, visible_tags
from annotation.checks.relations import relations_in
from annotation.checks.wording import WORDING
from annotation.models import Batch, Item
from annotation.tagging.work import own_items
from lexicon_app.bulk import chunks
from lexicon_app.models import Entry, Lexicon, Score, User
from tarazu_core.checks.base import Check, Related, Word

Scores = dict[int, int | None]


def visible_scores(
    lexicon: Lexicon, viewer: User, entry_ids: Iterable[int] | None = None
) -> Scores:
    """Each entry's score: the linguist's latest in an open batch, or else the accepted one."""
    if entry_ids is None:
        parts = [(lexicon.entries, Item.objects.filter(batch__in=lexicon.batches.open()))]
    else:
        parts = [
            (Entry.objects.filter(pk__in=some), Item.objects.filter(entry__in=some, is_open=True))
            for some in chunks(list(entry_ids))
        ]
    scores: Scores = {}
    for entries, items in parts:
        scores.update(entries.exclude(score=None).values_list("id", "score"))
        tags = visible_tags(viewer).filter(pk__in=items.values("linguist_tag"))
        scores.update(tags.values_list("entry_id", "score"))
    scores.update(dict.fromkeys(veiled_entry_ids(viewer)))
    return scores


def relations_and_scores(
    lexicon: Lexicon, batch: Batch | None, viewer: User
) -> tuple[dict[Check, list[Related]], Scores]:
    """What the report compares: the whole lexicon, or the pairs that touch one batch."""
    relations = relations_in(lexicon)
    if batch is None:
        return relations, visible_scores(lexicon, viewer)
    members = set(batch.items.values_list("entry_id", flat=True))
    relations = {
        check: [(a, b) for a, b in pairs if a.id in members or b.id in members]
        for check, pairs in relations.items()
    }
    involved = {word.id for pairs in relations.values() for pair in pairs for word in pair}
    return relations, visible_scores(lexicon, viewer, involved)


def clashing(check: Check, pairs: list[Related], scores: Scores) -> list[Related]:
    """The pairs whose scores go against the check; of a note, all."""
    if check.clash is None:
        return pairs
    clashes = set(_clashes(check))
    return [(a, b) for a, b in pairs if (scores.get(a.id), scores.get(b.id)) in clashes]


def hints_for(batch: Batch, viewer: User) -> dict[int, list[dict[str, Any]]]:
    """For each of the viewer's words, its related words and the scores that would clash."""
    own = set(own_items(batch, viewer).values_list("entry_id", flat=True))
    found = list(_involving(own, batch.lexicon))
    scores = visible_scores(batch.lexicon, viewer, {related.id for _, _, related, _ in found})
    hints = defaultdict(list)
    for check, word, related, clashes in found:
        hints[word.id].append(
            {
                "guideline": check.guideline,
                "message": WORDING[check.id][1],
                "related": {
                    "id": related.id,
                    "word": related.spelling,
                    "pos": related.pos,
                    "score": scores.get(related.id),
                },
                "clashes": clashes,
            }
        )
    return hints


def _involving(
    own: set[int], lexicon: Lexicon
) -> Iterator[tuple[Check, Word, Word, list[tuple[int, int]]]]:
    """Pairs from the side of each own word: scoring a base can break a rule as well."""
    for check, pairs in relations_in(lexicon).items():
        clashes = _clashes(check)
        mirrored = [(b, a) for a, b in clashes]
        for word, base in pairs:
            if word.id in own:
                yield check, word, base, [(a, b) for a, b in clashes if word != base or a == b]
            if base.id in own and word != base:
                yield check, base, word, mirrored


def _clashes(check: Check) -> list[tuple[int, int]]:
    return [(a, b) for a, b in product(Score.values, repeat=2) if check.clash and check.clash(a, b)]
