"""Comments: the reason that a contest needs, and those on words that have no tag yet."""

from django.utils.translation import gettext as _

from annotation.models import LONGEST_COMMENT, DraftComment, Seat
from lexicon_app.quick import quick_filter
from tarazu_core.errors import TarazuError


def check_reason(contests: bool, comment: str) -> None:
    if contests and not comment.strip():
        raise TarazuError(_("A contest needs a reason. Give it in the comment."))


def draft_comments(seat: Seat) -> dict[int, str]:
    """Each entry's newest draft comment in this round."""
    drafts = quick_filter(DraftComment, seat=seat.pk, round=seat.batch.round)
    return {draft.entry_id: draft.comment for draft in sorted(drafts, key=lambda draft: draft.pk)}


def join_comments(kept: str, added: str) -> str:
    """Both comments, or the one that already contains the other."""
    if kept in added or added in kept:
        return max(kept, added, key=len)
    return f"{kept}\n{added}"[:LONGEST_COMMENT]
