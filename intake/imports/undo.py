from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from intake.imports import turns
from intake.imports.fillings import revert_fillings
from intake.imports.uses import relied_on, tagged
from lexicon_app.models import Entry, Filling, Import, Lexicon, Origin, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict
from tarazu_core.progress import Progress, unwatched


def own_entries(source: Import) -> QuerySet[Entry]:
    """The entries that the import added, or gave a part of speech or an accepted score."""
    filled = source.fillings.exclude(pos="", score=None)
    return Entry.objects.filter(Q(source=source) | Q(pk__in=filled.values("entry")))


def withdraw_import(
    source: Import,
    *,
    by: User | None,
    release: Callable[[QuerySet[Entry]], None],
    progress: Progress = unwatched,
) -> None:
    """Take back an import whose entries are untagged. `release` takes them out of their batches."""
    require_supervisor(by)
    turns.wait_for_turn(source.lexicon, progress)
    progress(0, _("Removing the words"))
    try:
        _unpublish(source, release)
    except IntegrityError:
        raise Conflict(_("Another import has just begun. Try again when it is done.")) from None
    turns.discard(source)


@transaction.atomic
def _unpublish(source: Import, release: Callable[[QuerySet[Entry]], None]) -> None:
    Lexicon.objects.select_for_update(no_key=True).get(pk=source.lexicon_id)
    published = Import.objects.filter(pk=source.pk).exclude(published_at=None)
    if not published.update(published_at=None, touched_at=timezone.now()):
        raise Conflict(_("This import has already been undone."))
    if word := own_entries(source).filter(tagged()).first():
        raise Conflict(_("The import cannot be undone: “%s” has been tagged.") % word)
    release(own_entries(source))
    _pass_on_shared_entries(source)
    if word := Entry.objects.filter(relied_on(), source=source).first():
        raise Conflict(_("The import cannot be undone: “%s” has been worked on since.") % word)
    revert_fillings(source)
    source.lexicon.entries_changed()


def _pass_on_shared_entries(source: Import) -> None:
    """A word that a later import scored or filled in stays, as that import's own."""
    if not source.lexicon.imports.filter(pk__gt=source.pk).exists():
        return
    for model in (Suggestion, Filling):
        later = model._default_manager.filter(entry=OuterRef("pk"), source__gt=source.pk)
        shared = Entry.objects.filter(Exists(later), source=source)
        adopted = Filling.objects.filter(entry=OuterRef("pk"), score__isnull=False)
        shared.filter(~Exists(adopted), origin=Origin.IMPORTED).update(score=None, origin="")
        shared.update(source=Subquery(later.order_by("source").values("source")[:1]))
