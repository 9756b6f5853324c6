"""Holding a lexicon's accepted scores against one source."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from typing import Any

import numpy as np
from django.db.models import F
from django.db.models.functions import Abs

from annotation.blindness import visible_entries
from annotation.models import Item
from annotation.score_columns import scores_beside, scores_of
from evaluation.corpora.models import Corpus
from evaluation.opinions.sources import MEANING, Source
from evaluation.runs.services import trial_of
from intake.meaning.held_out import held_out as estimated_without
from lexicon_app.models import Lexicon, User
from tarazu_core.labels import NEUTRAL
from tarazu_core.scoring.doubts import Doubt, by_corpus, worst_first
from tarazu_core.scoring.options import SUM, Options
from tarazu_core.scoring.sampling import held_out

_OURS = Options(method=SUM, scores="accepted", negation=True, once=True)


def second_opinions(lexicon: Lexicon, source: Source, viewer: User) -> list[Doubt]:
    """Entries in an open batch are left out: they are being reviewed, perhaps by the viewer."""
    if source.corpus:
        doubts = _ask_corpus(lexicon, source.corpus, viewer)
    elif source.lexicon:
        doubts = _ask_lexicon(lexicon, source.lexicon, viewer)
    elif source.code == MEANING:
        doubts = _ask_meaning(lexicon, viewer)
    else:
        doubts = _ask_suggestions(lexicon, viewer)
    in_batches = Item.objects.filter(batch__in=lexicon.batches.open()).order_by()
    busy = set(in_batches.values_list("entry_id", flat=True))
    return worst_first(doubt for doubt in doubts if doubt.entry_id not in busy)


def with_entries(doubts: Sequence[Doubt], viewer: User) -> list[dict[str, Any]]:
    entries = visible_entries(viewer).in_bulk([doubt.entry_id for doubt in doubts])
    return [doubt._asdict() | {"entry": entries[doubt.entry_id]} for doubt in doubts]


def _ask_corpus(lexicon: Lexicon, corpus: Corpus, viewer: User) -> Iterable[Doubt]:
    trial = trial_of(lexicon, corpus, _OURS, sample=None, seed=0)
    record = trial.on(scores_of(visible_entries(viewer, lexicon), _OURS))
    # The held-out texts choose no word, so that a later run can show whether the review helped.
    labels = np.where(held_out(trial.folds), NEUTRAL, trial.labels)
    return by_corpus(record.matches, record.used.scores, labels)


def _ask_lexicon(lexicon: Lexicon, other: Lexicon, viewer: User) -> Iterable[Doubt]:
    pairs = scores_beside(lexicon, other, viewer, scores="accepted")
    return (Doubt(pk, int(ours), theirs) for pk, ours, theirs in pairs)


def _ask_meaning(lexicon: Lexicon, viewer: User) -> Iterable[Doubt]:
    rows = estimated_without(lexicon, viewer)
    return (Doubt(pk, score, round(estimate, 1)) for pk, score, estimate in rows)


def _ask_suggestions(lexicon: Lexicon, viewer: User) -> Iterable[Doubt]:
    entries = visible_entries(viewer, lexicon).exclude(score=None).with_suggestion(hint="folded")
    differing = entries.alias(gap=Abs(F("score") - F("hint"))).filter(gap__gt=0)
    return starmap(Doubt, differing.values_list("id", "score", "hint"))
