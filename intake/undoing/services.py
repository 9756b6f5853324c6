from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.models import Batch, Item
from intake.imports.undo import withdraw_import
from lexicon_app.jobs.services import is_small, run_or_queue
from lexicon_app.models import Entry, Import, Job, User
from tarazu_core.errors import Conflict
from tarazu_core.progress import Progress, unwatched


def undo_import(source: Import, *, by: User | None, progress: Progress = unwatched) -> None:
    withdraw_import(source, by=by, release=_take_out_of_batches, progress=progress)


def undo_now_or_later(source: Import, *, by: User) -> Job | None:
    is_busy = source.lexicon.imports.filter(published_at=None).exists()
    return run_or_queue(
        undo_import,
        now=is_small(rows=source.summary["rows"]) and not is_busy,
        title=_("Undoing %s") % source,
        by=by,
        leads_to=reverse("import", args=[source.lexicon.slug]),
        source=source,
    )


def _take_out_of_batches(entries: QuerySet[Entry]) -> None:
    """Delete the batches that hold only these untagged words. An open, mixed one is in the way."""
    items = Item.objects.filter(entry__in=entries)
    batches = Batch.objects.filter(pk__in=items.values("batch"))
    for batch in batches.select_for_update():
        if batch.state == Batch.State.ACCEPTED or batch.tags.filter(entry__in=entries).exists():
            raise Conflict(_("The import cannot be undone: %s has been worked on.") % batch)
        if not batch.items.exclude(entry__in=entries).exists():
            batch.delete()
        elif batch.is_open:
            raise Conflict(
                _("%s holds words of this import among others. Cancel it first.") % batch
            )
        else:
            items.filter(batch=batch).delete()
