"""Long writes: short transactions under a draft row, which one last transaction publishes.

Nothing reads a draft, so a failed or killed write shows nothing and only has to be deleted.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db import DatabaseError, connection, transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tarazu_core.errors import Conflict

M = TypeVar("M", bound=Model)

ROWS_AT_ONCE = 2000
ABANDONED = datetime(2000, 1, 1, tzinfo=UTC)  # the `touched_at` of a draft that anyone may delete
DEAD_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class Drafts(Generic[M]):
    """The drafts of one model, which has a `touched_at`."""

    rows: QuerySet[M]
    delete: Callable[[M], None]  # with all that was written under it

    @contextmanager
    def discarded_on_failure(self, draft: M) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.discard(draft)
            raise

    @contextmanager
    def short_write(self, draft: M) -> Iterator[None]:
        """One transaction, which also shows that the writer is alive."""
        with transaction.atomic():
            alive = self.rows.filter(pk=draft.pk, touched_at__gt=ABANDONED)
            if not alive.update(touched_at=timezone.now()):
                raise Conflict(_("The import stalled and was cleared away. Nothing was stored."))
            yield

    def discard(self, draft: M) -> None:
        with suppress(DatabaseError):  # `discard_dead` will finish it
            self._discard(self.rows.filter(pk=draft.pk))

    def discard_dead(self, silent_for: timedelta = DEAD_AFTER, **conditions: Any) -> None:
        self._discard(self.rows.filter(touched_at__lt=timezone.now() - silent_for, **conditions))

    def _discard(self, drafts: QuerySet[M]) -> None:
        for draft in drafts:
            if drafts.filter(pk=draft.pk).update(touched_at=ABANDONED):
                self.delete(draft)


def delete_in_steps(model: type[Model], column: str, owner_id: int) -> None:
    """Delete rows that nothing points at. Django's `delete` would load each of them first."""
    table = connection.ops.quote_name(model._meta.db_table)
    some = f"SELECT id FROM {table} WHERE {column} = %s LIMIT {ROWS_AT_ONCE}"
    while model._default_manager.filter(**{column: owner_id}).exists():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table} WHERE id IN ({some})", [owner_id])
