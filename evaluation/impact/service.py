"""Sending the words of a run to review."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches.making import check_people, free_among, make_batches
from annotation.models import Batch
from evaluation.impact.gaps import Gap
from evaluation.impact.listing import impact_of
from evaluation.impact.models import Review
from evaluation.runs.models import Run
from evaluation.runs.record import record_of
from lexicon_app.imports.candidates import Candidate
from lexicon_app.imports.store import store_import
from lexicon_app.models import User
from lexicon_app.people.access import require_supervisor


def review_weightiest(
    run: Run, top: int, missing: int, *, linguist: User, expert: User | None, by: User | None
) -> list[Batch]:
    """Batch the `top` entries and the commonest `missing` words, which become entries."""
    require_supervisor(by)
    check_people([linguist], expert)
    impact = impact_of(record_of(run), run.lexicon, top, missing)
    entry_ids = [entry.id for entry in impact.entries] + _add_words(run, impact.missing, by)
    return review_entries(run, entry_ids, linguist=linguist, expert=expert, by=by)


@transaction.atomic
def review_entries(
    run: Run, entry_ids: Sequence[int], *, linguist: User, expert: User | None, by: User | None
) -> list[Batch]:
    batches = make_batches(
        run.lexicon,
        free_among(run.lexicon, entry_ids),
        linguists=[linguist],
        expert=expert,
        # No scores in it, since the expert reads it too.
        purpose=_("Words that weigh on %s") % run.corpus,
        by=by,
    )
    Review.objects.bulk_create(Review(batch=batch, corpus=run.corpus) for batch in batches)
    return batches


def _add_words(run: Run, gaps: Sequence[Gap], by: User | None) -> list[int]:
    if not gaps:
        return []
    source = store_import(
        run.lexicon,
        [Candidate(gap.word, gap.pos) for gap in gaps],
        by=by,
        name=_("Missing words of %s") % run.corpus,
        kind="missing-words",
    )
    return list(
        run.lexicon.entries.filter(source=source).order_by("id").values_list("id", flat=True)
    )
