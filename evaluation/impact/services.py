"""Sending the words of a run to review."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.batches.making import check_people, free_among
from annotation.models import Batch
from annotation.score_columns import columns_of
from evaluation.impact.listing import impact_of
from evaluation.runs.models import Run
from evaluation.runs.record import record_of
from evaluation.runs.reviewing import send_for_review
from intake.imports.store import store_import
from lexicon_app.models import Entry, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict
from tarazu_core.formats.candidates import Candidate
from tarazu_core.scoring.lookup import Lookup, form_of


def review_weightiest(
    run: Run, top: int, missing: int, *, linguist: User, expert: User | None, by: User | None
) -> list[Batch]:
    """Batch the `top` entries and the commonest `missing` words, which become entries."""
    impact = impact_of(record_of(run), run.lexicon, top, missing, viewer=by)
    words = [Candidate(gap.word, gap.pos) for gap in impact.missing]
    entry_ids = [entry.id for entry in impact.entries]
    return review_entries(run, entry_ids, words, linguist=linguist, expert=expert, by=by)


def review_entries(
    run: Run,
    entry_ids: Sequence[int],
    words: Sequence[Candidate] = (),
    *,
    linguist: User,
    expert: User | None,
    by: User | None,
) -> list[Batch]:
    """`words` had no score in the run. Those that the lexicon lacks become entries."""
    require_supervisor(by)
    check_people([linguist], expert)
    free = free_among(run.lexicon, [*entry_ids, *_entries_of(words, run, by)])
    if entry_ids and not free:
        raise Conflict(_("These words are already in an open batch."))
    purpose = _("Words that weigh on %s") % run.corpus
    return send_for_review(
        run.lexicon, free, run.corpus, purpose, linguist=linguist, expert=expert, by=by
    )


def _entries_of(words: Sequence[Candidate], run: Run, by: User | None) -> list[int]:
    key_of, options = run.lexicon.language_rules.key, run.options
    keys = {key_of(word.word) for word in words}
    listing = columns_of(run.lexicon.entries_with(keys), options).listing
    by_sense = options.uses_senses(run.lexicon.language)
    lookup = Lookup(listing, run.lexicon.language_rules)
    present, lacking = [], []
    for word in words:
        sense = word.sense if by_sense else None
        found = lookup.find(form_of(key_of(word.word)), word.word, word.pos, sense)
        present += [listing.ids[at] for at in found]
        if not found:
            lacking.append(Candidate(word.word.lower(), word.pos))
    if not lacking:
        return present
    name = _("Missing words of %s") % run.corpus
    source = store_import(run.lexicon, lacking, by=by, name=name, kind="missing-words")
    added = Entry.objects.filter(source=source).order_by("id")
    return [*present, *added.values_list("id", flat=True)]
