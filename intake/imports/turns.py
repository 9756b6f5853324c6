"""One unpublished import a lexicon at a time, and clearing away one that never finished."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from intake.imports.uses import referred_to, relied_on
from lexicon_app.models import Entry, Filling, Import, Lexicon, Suggestion
from tarazu_core.errors import Conflict
from tarazu_core.progress import Progress

CHUNK = 2000
SILENCE_OF_THE_DEAD = timedelta(seconds=20)
_ABANDONED = "abandoned"


def begin(lexicon: Lexicon, progress: Progress, **fields: Any) -> Import:
    while True:
        wait_for_turn(lexicon, progress)
        try:
            with transaction.atomic():
                return Import.objects.create(lexicon=lexicon, **fields)
        except IntegrityError:
            if not lexicon.imports.filter(published_at=None).exists():
                raise


def wait_for_turn(lexicon: Lexicon, progress: Progress) -> None:
    unpublished = lexicon.imports.filter(published_at=None)
    while unpublished.exists():
        if dead := unpublished.filter(touched_at__lt=timezone.now() - SILENCE_OF_THE_DEAD).first():
            discard(dead)
        else:
            progress(0, _("Waiting for another import into this lexicon"))
            time.sleep(0.25)


@contextmanager
def short_write(source: Import) -> Iterator[None]:
    """One transaction of an import, which is also its sign of life."""
    started = time.monotonic()
    with transaction.atomic():
        alive = Import.objects.filter(pk=source.pk).exclude(kind=_ABANDONED)
        if not alive.update(touched_at=timezone.now()):
            raise Conflict(_("The import stalled and was cleared away. Nothing was stored."))
        yield
    _let_others_write(started)


def discard(source: Import) -> None:
    """Delete an unpublished import and all that it wrote."""
    unpublished = Import.objects.filter(pk=source.pk, published_at=None)
    if not unpublished.update(kind=_ABANDONED):
        return
    entries = Entry.objects.filter(source=source)
    entries.filter(relied_on()).update(source=None)  # put in a batch just as it was undone
    for model in (Filling, Suggestion, Entry):
        _delete_rows(model, source)
    unpublished.delete()


def _delete_rows(model: type[Model], source: Import) -> None:
    # Django loads each row that it deletes, so it gets only those that something points at.
    if pointed_at := referred_to(model):
        model._default_manager.filter(pointed_at, source=source).delete()
    table = connection.ops.quote_name(model._meta.db_table)
    some = f"SELECT id FROM {table} WHERE source_id = %s ORDER BY id LIMIT {CHUNK}"
    deleted = CHUNK
    while deleted:
        started = time.monotonic()
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table} WHERE id IN ({some})", [source.pk])
            deleted = cursor.rowcount
        _let_others_write(started)


def _let_others_write(started: float) -> None:
    # SQLite has no queue for its write lock: a linguist's request gets in only during a pause.
    if connection.vendor == "sqlite":
        time.sleep(min(0.05, (time.monotonic() - started) / 3))
