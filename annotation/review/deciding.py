"""What a supervisor can do with a case: rule, retire, merge or dismiss."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.models import Batch
from annotation.review.queue import Case, reasons
from annotation.rulings.corrections import correct_entry, set_retired
from annotation.rulings.forms import NO_SCORE, RETIRE
from annotation.rulings.merging import merge_entries, scores_among
from annotation.rulings.services import rule_on
from lexicon_app.models import Score, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict, TarazuError

MERGE, KEEP = "merge", "keep"
VERDICTS = (*Score.values, NO_SCORE, RETIRE, MERGE, KEEP)


@transaction.atomic
def decide(
    case: Case, verdict: str, *, spelling: str, pos: str, comment: str, seen: str, by: User
) -> None:
    """`verdict` is one of `VERDICTS`. The word is corrected in the same step."""
    require_supervisor(by)
    entry, can_dismiss = case.entry, reasons()[case.key.reason].can_dismiss
    entry.lexicon.refuse_if_archived()
    if seen != case.seen:
        raise Conflict(_("Somebody else has just changed this word. Check it and try again."))
    if verdict == MERGE and case.twin:
        settled = [case.twin.score] if len(scores_among([case.twin, entry])) > 1 else []
        merge_entries(case.twin, [entry], settled=settled, reason=comment, by=by)
        return
    if verdict == MERGE or (verdict == KEEP and not can_dismiss):
        raise TarazuError(_("Give this word a score, or none."))

    live_items = entry.items.exclude(batch__state=Batch.State.CANCELLED)
    if item := case.item or live_items.last():
        Batch.objects.locked(item.batch_id)  # batch, lexicon, entry: the order in which all lock
    if (spelling, pos) != (entry.spelling, entry.pos):
        correct_entry(entry, spelling, pos, by=by, reason=comment)
    if verdict != KEEP and entry.retired != (verdict == RETIRE):
        set_retired(entry, verdict == RETIRE, by=by, reason=comment)
    # A batch's word needs a ruling as its answer. Any other keeps its score while it is retired.
    if verdict != KEEP and (verdict != RETIRE or case.item):
        score = None if verdict in (NO_SCORE, RETIRE) else int(verdict)
        batch = case.item.batch if case.item else None
        rule_on(entry, score, by=by, comment=comment, batch=batch, after=case.latest_ruling)
    if can_dismiss:  # also after a ruling, which may leave the reason as true as it was
        done = {"kept": verdict == KEEP, "comment": comment, "by": by}
        entry.lexicon.dismissals.create(**case.key._asdict(), **done)
