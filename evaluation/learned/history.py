"""Each learning is an import, which keeps what was measured then."""

from django.db.models import QuerySet

from lexicon_app.models import Import, Lexicon

KIND = "learned"


def learnings_of(lexicon: Lexicon) -> QuerySet[Import]:
    """Newest first. Their settings hold `corpus`, `digest`, `entries` and `held_out`."""
    return lexicon.imports.filter(kind=KIND).exclude(published_at=None).order_by("-pk")
