"""Comments: the reason that a contest needs, and those on words that have no answer yet."""

from django.utils.translation import gettext as _

from tarazu_core.errors import TarazuError


def check_reason(contests: bool, comment: str) -> None:
    if contests and not comment.strip():
        raise TarazuError(_("A contest needs a reason. Give it in the comment."))
