"""A run again with other scores for some entries. Nothing is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from annotation.blindness import hidden_among, masked_entries
from annotation.score_columns import columns_of
from evaluation.runs.models import Run
from evaluation.runs.record import Record, record_of
from lexicon_app.lexicons.models import LONGEST_SPELLING
from lexicon_app.models import Entry, User
from tarazu_core.errors import NotAllowed, TarazuError
from tarazu_core.scoring.lookup import Listing, ScoredEntries
from tarazu_core.scoring.metrics import share
from tarazu_core.scoring.preparation import analyse_fully
from tarazu_core.text.analysis import Ints
from tarazu_core.transliteration.text import transliterate_mixed

MOST_SENSES = 20


class WhatIf(NamedTuple):
    before: Record
    after: Record
    # Places among the run's texts whose predicted label has changed.
    fixed: Ints
    broken: Ints
    still_wrong: Ints
    seen_because: str  # how the lexicon had met the texts, if it had

    def summary(self) -> dict[str, Any]:
        before, after = self.before.right, self.after.right
        positions = self.before.trial.positions
        seen = {"seen_because": self.seen_because} if self.seen_because else {}
        return seen | {
            "accuracy_before": share(before.sum(), len(before)),
            "accuracy": share(after.sum(), len(after)),
            "fixed": positions[self.fixed].tolist(),
            "broken": positions[self.broken].tolist(),
            "still_wrong": positions[self.still_wrong].tolist(),
        }


def look_up(run: Run, word: str, viewer: User | None) -> list[int] | list[str]:
    """The ids of a typed word's entries, or else the word as the run's texts would have it."""
    rules, preparation = run.lexicon.language_rules, record_of(run).trial.preparation
    entries = masked_entries(viewer, run.lexicon).order_by("id").values_list("id", flat=True)
    word = rules.canonical(word)
    if not rules.key(word) or len(word) > LONGEST_SPELLING:
        raise TarazuError(_("“%s” is not a word or a short phrase.") % word[:40])
    if preparation.transliterates and transliterate_mixed([word]):
        analysis = analyse_fully([word], preparation)
        word = " ".join(analysis.terms[each].word for each in analysis.tokens)
    return list(entries.filter(key=rules.key(word))[:MOST_SENSES]) or [rules.lower(word)]


def what_if(run: Run, scores_tried: Mapping[Any, float], *, by: User | None) -> WhatIf:
    """`scores_tried` is by an entry's id, or by the spelling of a word that has no entry."""
    words = [each for each in scores_tried if isinstance(each, str)]
    new = _new_entries(run, words)
    ids_of_words = dict(zip(words, new.listing.ids, strict=True))
    tried = {ids_of_words.get(each, each): score for each, score in scores_tried.items()}
    if hidden_among(by, tried):
        raise NotAllowed(_("One of these words is in your open sample, so its score is hidden."))
    before = record_of(run).rematched
    unused = _unused_entries(run, before, set(tried).difference(new.listing.ids))
    full = before.with_entries(unused.plus(new))
    ids, scores = full.matches.entry_ids, full.used.scores.copy()
    changed = np.flatnonzero(np.isin(ids, list(tried)))
    scores[changed] = [tried[entry] for entry in ids[changed].tolist()]
    used = full.used._replace(scores=scores)
    after = Record(
        full.trial, used, full.key, *full.trial.judge(full.matches, scores), full.matches
    )

    flipped = (after.predicted != before.predicted) & full.visible_to(by)
    kinds = after.right, before.right, ~after.right & ~before.right
    fixed, broken, still_wrong = (np.flatnonzero(flipped & kind) for kind in kinds)
    return WhatIf(before, after, fixed, broken, still_wrong, run.familiar_because)


def _new_entries(run: Run, words: list[str]) -> ScoredEntries:
    """Entries for these words alone, with ids under 0 that no stored entry has."""
    size, keys = len(words), list(map(run.lexicon.language_rules.key, words))
    ids = list(range(-size, 0))
    listing = Listing(ids, words, keys, [""] * size, [""] * size, [None] * size)
    return ScoredEntries(listing, np.zeros(size), np.zeros(size, bool))


def _unused_entries(run: Run, record: Record, entry_ids: set[int]) -> ScoredEntries:
    wanted = entry_ids.difference(record.scored.listing.ids)
    found = columns_of(Entry.objects.filter(pk__in=wanted, lexicon=run.lexicon), run.options)
    if unknown := wanted.difference(found.listing.ids):
        raise TarazuError(_("Entry %d is not in this lexicon.") % min(unknown))
    return found.zeros()
