"""The guideline checks, applied to the scores that the viewer may see."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.blindness import hidden_among, visible_tags
from annotation.checks.relations import Relations, relations_in
from annotation.models import OPEN, Batch, Seat, SeatRole
from annotation.protocols import protocol_of
from annotation.tagging.work import own_items
from lexicon_app.bulk import MOST_PARAMETERS
from lexicon_app.models import Entry, Lexicon, Score, User
from lexicon_app.quick import id_list
from tarazu_core.checks.base import Check, Related, Word

Scores = dict[int, int | None]
# Each check's name in the report, and what it tells a linguist.
WORDING = {
    "degree": (
        _("Degrees"),
        _("A comparative or superlative should be at least as strong as its base."),
    ),
    "root": (_("Adjectives in ی"), _("An adjective in ی should lean the way its root does.")),
    "plural": (
        _("Plurals"),
        _("A plural should have its singular's sign, and be at least as strong."),
    ),
    "title": (_("Titles and ranks"), _("A title or rank takes +2.")),
    "negated": (_("Negating prefixes"), _("A negating prefix usually reverses its base's sign.")),
    "variant": (_("Spelling variants"), _("Two spellings of one word should have one score.")),
    "other-class": (
        _("Other parts of speech"),
        _("The same spelling has another part of speech, which is scored separately."),
    ),
}


def visible_scores(viewer: User | None, entry_ids: Iterable[int]) -> Scores:
    """Each entry's score: the linguist's latest in an open batch, or else the accepted one."""
    wanted = set(entry_ids)
    shown = sorted(wanted - hidden_among(viewer, wanted))
    scores: Scores = dict(Entry.objects.filter(pk__in=id_list(shown)).values_list("id", "score"))
    seats = Seat.objects.filter(batch__state__in=OPEN, role=SeatRole.LINGUIST)
    tags = visible_tags(viewer).filter(current_in__in=seats)
    if len(wanted) < MOST_PARAMETERS:  # for more, reading all the open tags is quicker
        tags = tags.filter(entry__in=wanted)
    scores.update(row for row in tags.values_list("entry_id", "score") if row[0] in wanted)
    return scores


def relations_and_scores(
    lexicon: Lexicon, batch: Batch | None, viewer: User | None
) -> tuple[Relations, Scores]:
    """What the report compares: the whole lexicon, or the pairs that touch one batch."""
    relations = relations_in(lexicon)
    if batch:
        members = set(batch.items.values_list("entry_id", flat=True))
        relations = {
            check: [(a, b) for a, b in pairs if a.id in members or b.id in members]
            for check, pairs in relations.items()
        }
    involved = {word.id for pairs in relations.values() for pair in pairs for word in pair}
    return relations, visible_scores(viewer, involved)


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
    # A rater sees no score, not even a related word's. The screen knows their own answers.
    shows_scores = protocol_of(batch).shows_related_scores
    scored = {related.id for _, _, related, _ in found if shows_scores}
    scores = visible_scores(viewer, scored)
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
