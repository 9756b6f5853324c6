"""Holding a lexicon's accepted scores against one source."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any

import numpy as np
from django.db.models import F
from django.db.models.functions import Abs

from annotation.blindness import veiled_entry_ids
from annotation.models import Item
from evaluation.corpora.models import Corpus
from evaluation.opinions.sources import Source
from evaluation.runs.scores import scores_of
from evaluation.runs.services import trial_of
from lexicon_app.models import Entry, Lexicon, User
from tarazu_core.labels import NEUTRAL
from tarazu_core.scoring.doubts import Doubt, by_corpus, by_other_lexicon, worst_first
from tarazu_core.scoring.options import SUM, TPW_TNW, Options
from tarazu_core.scoring.sampling import held_out

_OURS = Options(method=SUM, scores="accepted", negation=True, once=True)
_THEIRS = Options(method=TPW_TNW)  # whole scores: accepted, or else suggested


def second_opinions(lexicon: Lexicon, source: Source, viewer: User) -> list[Doubt]:
    """Entries in an open batch are left out: they are being reviewed, perhaps by the viewer."""
    if source.corpus:
        doubts = _ask_corpus(lexicon, source.corpus)
    elif source.lexicon:
        doubts = _ask_lexicon(lexicon, source.lexicon, viewer)
    else:
        doubts = _ask_suggestions(lexicon)
    in_batches = Item.objects.filter(batch__in=lexicon.batches.open()).order_by()
    busy = set(in_batches.values_list("entry_id", flat=True))
    return worst_first(doubt for doubt in doubts if doubt.entry_id not in busy)


def with_entries(doubts: Sequence[Doubt]) -> list[dict[str, Any]]:
    entries = Entry.objects.in_bulk([doubt.entry_id for doubt in doubts])
    return [doubt._asdict() | {"entry": entries[doubt.entry_id]} for doubt in doubts]


def _ask_corpus(lexicon: Lexicon, corpus: Corpus) -> Iterable[Doubt]:
    trial = trial_of(lexicon, corpus, _OURS, sample=None, seed=0)
    record = trial.on(scores_of(lexicon.entries, _OURS))
    # The held-out texts choose no word, so that a later run can show whether the review helped.
    labels = np.where(held_out(trial.folds), NEUTRAL, trial.labels)
    return by_corpus(record.matches, record.used.scores, labels)


def _ask_lexicon(lexicon: Lexicon, other: Lexicon, viewer: User) -> Iterable[Doubt]:
    ours = lexicon.entries.filter(key__in=other.entries.values("key"))
    theirs = other.entries.filter(key__in=lexicon.entries.exclude(score=None).values("key"))
    theirs = theirs.exclude(pk__in=veiled_entry_ids(viewer))
    return by_other_lexicon(scores_of(ours, _OURS), scores_of(theirs, _THEIRS))


def _ask_suggestions(lexicon: Lexicon) -> Iterable[Doubt]:
    entries = lexicon.entries.exclude(score=None).with_suggestion(hint="folded")
    differing = entries.alias(gap=Abs(F("score") - F("hint"))).filter(gap__gt=0)
    return starmap(Doubt, differing.values_list("id", "score", "hint"))
