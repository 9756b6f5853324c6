"""Related words whose scores go against a guideline, as a reason for review."""

from typing import Any

from django.http import Http404, HttpResponse

from annotation.batches.views import offer_batch
from annotation.blindness import hidden_among
from annotation.checks.findings import WORDING, clashing, relations_and_scores, visible_scores
from annotation.models import Batch
from annotation.review.queue import Case, Key, Queue, Reason
from lexicon_app.models import Entry, Origin
from lexicon_app.people.access import SignedInRequest
from lexicon_app.web.forms import is_number, number_in
from tarazu_core.checks import checks_for

VARIANT = "variant"
SPELLINGS = "spellings"  # as a filter: every pair of variants, whatever its scores
Pair = tuple[int, int]


class Checks(Reason):
    """The key's `about` is the check and the related word, as in `plural_12`."""

    code, name = "checks", "Guideline checks"
    needs_decision = False
    template = "annotation/review/checks.html"
    filters = ("check", "batch")

    def waiting(self, queue: Queue) -> list[Key]:
        return [Key(self.code, word, f"{check}_{other}") for check, (word, other) in _chosen(queue)]

    def describe(self, queue: Queue, key: Key, entry: Entry) -> Case:
        check_id, _, other = key.about.partition("_")
        checks = {each.id: each for each in checks_for(queue.lexicon.language)}
        if check_id not in checks or not is_number(other):
            raise Http404
        related = None if int(other) == entry.pk else queue.entry(int(other))
        scores = visible_scores(queue.viewer, {entry.pk, int(other)})
        facts = {
            "guideline": checks[check_id].guideline,
            "score": scores.get(entry.pk),
            "related": related,
            "related_score": scores.get(int(other)),
            "swapped": Key(self.code, int(other), f"{check_id}_{entry.pk}"),
        }
        twin = related if check_id == VARIANT else None
        return Case(key, entry, str(WORDING[check_id][1]), twin=twin, facts=facts)

    def tools(self, queue: Queue) -> dict[str, Any]:
        names = {check: str(name) for check, (name, _message) in WORDING.items()}
        names[SPELLINGS] = "Spellings to merge, whatever their scores"
        found = queue.once(_undecided).items()
        return {
            "checks": [(check, names[check], len(pairs)) for check, pairs in found],
            "batch": _batch(queue),
        }

    def detour(self, request: SignedInRequest, queue: Queue) -> HttpResponse | None:
        if "send" not in queue.asked:
            return None
        entry_ids = [pk for _check, pair in _chosen(queue) for pk in pair]
        return offer_batch(request, queue.lexicon, entry_ids, self.name)


def _batch(queue: Queue) -> Batch | None:
    number = number_in(queue.asked, "batch")
    return queue.lexicon.batches.filter(number=number).first() if number else None


def _undecided(queue: Queue) -> dict[str, list[Pair]]:
    """Each check's pairs. A pair is decided once it is dismissed, or both words are ruled."""
    lexicon = queue.lexicon
    relations, scores = relations_and_scores(lexicon, _batch(queue), queue.viewer)
    hidden = hidden_among(queue.viewer, (w.id for ps in relations.values() for p in ps for w in p))
    ruled = set(lexicon.entries.filter(origin=Origin.RULING).values_list("id", flat=True))
    dismissed = set(
        lexicon.dismissals.standing().filter(reason=Checks.code).values_list("entry_id", "about")
    )

    def waits(check: str, word: int, other: int) -> bool:
        is_dismissed = (word, f"{check}_{other}") in dismissed
        is_dismissed |= (other, f"{check}_{word}") in dismissed
        return not (is_dismissed or hidden & {word, other})

    found = {}
    for check, pairs in relations.items():
        ids = ((a.id, b.id) for a, b in clashing(check, pairs, scores))
        found[check.id] = [pair for pair in ids if waits(check.id, *pair) and set(pair) - ruled]
        if check.id == VARIANT:
            found[SPELLINGS] = [(a.id, b.id) for a, b in pairs if waits(VARIANT, a.id, b.id)]
    return found


def _chosen(queue: Queue) -> list[tuple[str, Pair]]:
    """The pairs of the check that was asked for, or else of every check that compares scores."""
    found, wanted = queue.once(_undecided), queue.asked.get("check", "")
    if wanted in found:
        return [(VARIANT if wanted == SPELLINGS else wanted, pair) for pair in found[wanted]]
    of_scores = (each.id for each in checks_for(queue.lexicon.language) if each.clash)
    return [(check, pair) for check in of_scores for pair in found.get(check, ())]


REASONS = [Checks()]
