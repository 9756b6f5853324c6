"""Holding a lexicon's accepted scores against one source."""

from collections.abc import Collection, Iterable, Sequence
from itertools import starmap
from typing import Any

from django.db.models import BooleanField, Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Abs

from annotation.blindness import visible_entries, visible_suggestions
from annotation.models import Item
from evaluation.corpora.models import Corpus
from evaluation.opinions.sources import MEANING, SUGGESTIONS, Source
from intake.meaning.held_out import held_out as estimated_without
from lexicon_app.models import Entry, Lexicon, Suggestion, User
from tarazu_core.labels import NEUTRAL
from tarazu_core.scoring.contradictions import WIDE_GAP, Doubt, worst_first
from tarazu_core.scoring.options import SUM, Options

_OURS = Options(method=SUM, scores="accepted", negation=True, once=True)


def second_opinions(
    lexicon: Lexicon,
    source: Source,
    viewer: User | None,
    *,
    most: int | None = None,
    without: Collection[int] = (),
) -> list[Doubt]:
    """Entries in an open batch are left out: they are being reviewed, perhaps by the viewer."""
    if source.corpus:
        doubts = _ask_corpus(lexicon, source.corpus, viewer)
    elif source.lexicon:
        doubts = _ask_lexicon(lexicon, source.lexicon, viewer)
    elif source.code == MEANING:
        doubts = _ask_meaning(lexicon, viewer)
    else:
        doubts = starmap(Doubt, against_suggestions(lexicon, viewer, most and most + len(without)))
    left_out = {*without, *(() if source.code == SUGGESTIONS else _in_batches(lexicon))}
    return worst_first(doubt for doubt in doubts if doubt.entry_id not in left_out)[:most]


def with_entries(doubts: Sequence[Doubt], viewer: User | None) -> list[dict[str, Any]]:
    entries = visible_entries(viewer).in_bulk([doubt.entry_id for doubt in doubts])
    return [doubt._asdict() | {"entry": entries[doubt.entry_id]} for doubt in doubts]


def _ask_corpus(lexicon: Lexicon, corpus: Corpus, viewer: User | None) -> Iterable[Doubt]:
    import numpy as np

    from annotation.score_columns import scores_of
    from evaluation.runs.services import trial_of
    from tarazu_core.scoring.doubts import by_corpus
    from tarazu_core.scoring.sampling import held_out

    trial = trial_of(lexicon, corpus, _OURS, sample=None, seed=0)
    record = trial.on(scores_of(visible_entries(viewer, lexicon), _OURS))
    # The held-out texts choose no word, so that a later run can show whether the review helped.
    labels = np.where(held_out(trial.folds), NEUTRAL, trial.labels)
    return by_corpus(record.matches, record.used.scores, labels)


def _ask_lexicon(lexicon: Lexicon, other: Lexicon, viewer: User | None) -> Iterable[Doubt]:
    from annotation.score_columns import scores_beside

    pairs = scores_beside(lexicon, other, viewer, scores="accepted")
    return (Doubt(pk, int(ours), theirs) for pk, ours, theirs in pairs)


def _ask_meaning(lexicon: Lexicon, viewer: User | None) -> Iterable[Doubt]:
    rows = estimated_without(lexicon, viewer)
    # Rounding takes longer than the rest, and a near estimate of the same sign contradicts nothing.
    far = (row for row in rows if row.score * row.estimate < 0 or abs(row.score - row.estimate) > 1)
    return (Doubt(pk, score, round(estimate, 1)) for pk, score, estimate in far)


def against_suggestions(
    lexicon: Lexicon, viewer: User | None, most: int | None = None
) -> list[Any]:
    """The rows of `Doubt` for this source. The database ranks them, as they can be very many."""
    # Starting from the entries would read the suggestions out of order, in six times as long.
    own = visible_suggestions(viewer).filter(source__in=lexicon.imports.values("id"))
    own = own.alias(gap=Abs(F("entry__score") - F("folded")))
    rivals = Suggestion.objects.filter(entry=OuterRef("entry")).exclude(source=OuterRef("source"))
    of_entry = Entry.objects.filter(pk=OuterRef("entry")).with_suggestion(counts="source")
    counts = Q(~Exists(rivals)) | Q(source=Subquery(of_entry.values_list(F("counts"))))
    counts &= ~Q(entry__in=_in_batches(lexicon))
    # CASE makes the database test the gap first, which spares most rows the subqueries.
    is_doubt = Case(
        When(gap__gte=WIDE_GAP, then=counts), default=False, output_field=BooleanField()
    )
    doubted = own.filter(is_doubt, entry__retired=False)
    rows = doubted.order_by("-gap", "entry").values_list("entry", "entry__score", "folded")
    if most:  # the widest gaps usually fill the list, and only they then need the subqueries
        widest = own.filter(gap__gte=WIDE_GAP).order_by("-gap", "entry")[: 4 * most]
        if len(first := list(rows.filter(pk__in=widest.values("pk"))[:most])) == most:
            return first
    return list(rows[:most])


def _in_batches(lexicon: Lexicon) -> QuerySet[Item, int]:
    items = Item.objects.filter(batch__in=lexicon.batches.open())
    return items.order_by().values_list("entry_id", flat=True)
