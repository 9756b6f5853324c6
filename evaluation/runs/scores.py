"""The scores that a method uses, from a lexicon as it stands or from a release."""

from operator import attrgetter

from django.db.models import FloatField, QuerySet, Value

from annotation.models import Release
from evaluation.methods.lookup import Scored
from evaluation.methods.options import TPW_TNW, Options
from lexicon_app.lexicons.models import EntryQuerySet

COLUMNS = ("spelling", "key", "pos", "sense", "frequency", "score")


def rows_of(entries: EntryQuerySet, options: Options) -> QuerySet:
    """Rows for `Scored.of`. An entry with no score to use gets 0 there."""
    if options.scores == "accepted":
        entries = entries.annotate(hint=Value(None, FloatField()))
    else:
        entries = entries.with_suggestion(hint="folded" if options.method == TPW_TNW else "scaled")
    return entries.values_list("id", *COLUMNS, "hint")


def scores_of(entries: EntryQuerySet, options: Options) -> Scored:
    """Entries with no score are left out, so that they never hide one that has a score."""
    if options.scores == "accepted":
        entries = entries.exclude(score=None)
    return Scored.of([row for row in rows_of(entries, options) if row[-2:] != (None, None)])


def scores_of_release(release: Release) -> Scored:
    columns = attrgetter("entry_id", *COLUMNS)
    return Scored.of([(*columns(entry), None) for entry in release.read_entries()])
