"""Archiving a lexicon, which keeps everything, and deleting one in which nobody has tagged."""

from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.models import DraftComment, EntryChange, Ruling, ScoreChange, Tag
from intake.imports.drafts import is_importing
from lexicon_app.drafts import delete_in_steps
from lexicon_app.models import Entry, Filling, Lexicon, Suggestion, User
from lexicon_app.people.access import require_supervisor
from tarazu_core.errors import Conflict


@transaction.atomic
def set_archived(lexicon: Lexicon, archived: bool, *, by: User | None) -> None:
    """Its open batches stay open, so that an answer or a sheet on its way is still saved."""
    require_supervisor(by)
    changing = Lexicon.objects.filter(pk=lexicon.pk, archived_at__isnull=archived)
    changing.update(archived_at=timezone.now() if archived else None)


def has_been_tagged(lexicon: Lexicon) -> bool:
    """A ruling, or a comment on a word, counts too."""
    return (
        Tag.given.filter(batch__lexicon=lexicon).exists()
        or Ruling.objects.filter(entry__lexicon=lexicon).exists()
        or DraftComment.objects.filter(seat__batch__lexicon=lexicon).exists()
    )


def delete_lexicon(lexicon: Lexicon, *, by: User | None) -> None:
    require_supervisor(by)
    _hide(lexicon)
    clear_deleted_lexicons()


@transaction.atomic
def _hide(lexicon: Lexicon) -> None:
    """One transaction decides. The words are deleted afterwards, in short steps."""
    list(lexicon.batches.select_for_update().values_list("id"))  # saving a tag locks its batch
    if not Lexicon.objects.select_for_update().filter(pk=lexicon.pk).first():
        raise Conflict(_("This lexicon has already been deleted."))
    if has_been_tagged(lexicon):
        raise Conflict(_("People have tagged in this lexicon, so it can only be archived."))
    if is_importing(lexicon):
        raise Conflict(
            _("Words are being imported into this lexicon. Try again when that is done.")
        )
    _delete_history(lexicon)
    hidden = {"is_draft": True, "archived_at": timezone.now(), "slug": uuid4().hex}
    Lexicon.objects.filter(pk=lexicon.pk).update(**hidden)


def _delete_history(lexicon: Lexicon) -> None:
    ScoreChange.objects.filter(entry__lexicon=lexicon).delete()
    EntryChange.objects.filter(entry__lexicon=lexicon).delete()
    owned: list[QuerySet[Any]] = [
        *(lexicon.runs.all(), lexicon.releases.all(), lexicon.set_asides.all()),
        *(lexicon.gold_words.all(), lexicon.practices.all(), lexicon.batches.all()),
    ]
    for rows in owned:
        rows.delete()
    Entry.objects.variants_in(lexicon).update(merged_into=None)


def clear_deleted_lexicons() -> None:
    """A worker calls it too, and so finishes a deletion that was killed."""
    for lexicon in Lexicon.with_drafts.filter(is_draft=True, archived_at__isnull=False):
        with transaction.atomic():
            _delete_history(lexicon)  # a run that was under way may have been stored since
        for source_id in lexicon.imports.values_list("id", flat=True):
            for model in Filling, Suggestion:
                delete_in_steps(model, "source_id", source_id)
        delete_in_steps(Entry, "lexicon_id", lexicon.pk)
        with transaction.atomic():
            lexicon.imports.all().delete()
            lexicon.delete()
