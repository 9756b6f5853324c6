"""Copies all of one database over another, whatever models there are."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models.functions import Cast

from lexicon_app.bulk import insert_rows
from tarazu.database import Schema
from tarazu_core.progress import Progress

# Both databases take these values just as Django reads them.
_PLAIN = (models.IntegerField, models.CharField, models.TextField, models.BooleanField)
_AS_READ = (*_PLAIN, models.FloatField, models.BinaryField, models.ForeignKey, models.JSONField)


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    """A scratch SQLite file, as a database that Django can use in this thread."""
    options = {"init_command": "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON"}
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    settings = connections.configure_settings(described)["default"] | {"OPTIONS": options}
    alias = str(path)
    connections[alias] = database = DatabaseWrapper(settings, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def copy_database(source: Database, target: Database, progress: Progress) -> None:
    """The target becomes the source as of one moment, or stays as it was. Writers do not wait."""
    if source.vendor == target.vendor == "sqlite":
        source.ensure_connection()
        target.ensure_connection()
        with target.wrap_database_errors:
            source.connection.backup(target.connection)
        return
    apps = Schema(target).catch_up(Schema(source))  # before an upgrade, these are older models
    tables = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    names = [model._meta.db_table for model in tables]
    # Foreign keys are checked at the commit, so the tables may come in any order.
    with _one_moment_of(source), transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), names))
        for number, model in enumerate(tables):
            progress(number / len(tables), "Copying")
            _copy_table(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


@contextmanager
def _one_moment_of(source: Database) -> Iterator[None]:
    with transaction.atomic(source.alias), source.cursor() as cursor:
        if source.vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def _copy_table(model: type[models.Model], source: Database, target: Database) -> None:
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    converted = [pair for pair in enumerate(fields) if not isinstance(pair[1], _AS_READ)]
    table = model._base_manager.using(source.alias).order_by()
    at_once = min(table.count() // 50 + 1, 5000)  # a table of few rows may have large ones
    rows = map(list, table.values_list(*map(_read_as, fields)).iterator(at_once))
    while some := list(islice(rows, at_once)):
        for place, field in converted:
            for row in some:
                row[place] = field.get_db_prep_save(row[place], target)
        insert_rows(model, [str(field.column) for field in fields], some, using=target.alias)


def _read_as(field: models.Field) -> Any:
    """JSON travels as text, which is quicker and keeps its null apart from SQL's."""
    is_json = isinstance(field, models.JSONField)
    return Cast(field.attname, models.TextField()) if is_json else field.attname
