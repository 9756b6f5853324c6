"""How a database stands to this version of Tarazu, and who may use it when."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.files import locks
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.signals import connection_created
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

from tarazu.datafolder import alone_in
from tarazu_core.errors import Conflict, TarazuError

OWN_APPS = {"tarazu", "evaluation", "intake", "annotation", "lexicon_app"}
_SETTING_UP, _RUNNING = 0x7A7A, 0x7A7B  # Tarazu's numbers among PostgreSQL's advisory locks


class Schema:
    """The migrations that a database has had."""

    def __init__(self, database: Database) -> None:
        self._executor = MigrationExecutor(database)
        self._graph = self._executor.loader.graph
        self._applied = set(self._executor.loader.applied_migrations)
        self._own = {key for key in self._applied if key[0] in OWN_APPS}

    @property
    def is_tarazus(self) -> bool:
        return bool(self._own)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._graph.leaf_nodes()))

    def refuse_if_newer(self, name: str) -> None:
        replaced = {key for migration in self._graph.nodes.values() for key in migration.replaces}
        if self._own - set(self._graph.nodes) - replaced:
            raise TarazuError(f"{name} comes from a newer version of Tarazu. Upgrade Tarazu first.")

    def catch_up(self, other: "Schema | None" = None) -> Apps:
        """Migrates as far as `other` has come, or else to the end. Returns the models there."""
        plan = self._executor.migration_plan(self._graph.leaf_nodes())
        if other and other.is_behind:
            plan = [step for step in plan if (step[0].app_label, step[0].name) in other._applied]
            return self._executor.migrate(None, plan).apps
        if not self._executor.connection.introspection.table_names():
            self._create_tables([migration for migration, _ in plan])
        elif plan:
            self._executor.migrate(None, plan)
        return apps

    def _create_tables(self, migrations: list[Migration]) -> None:
        """An empty database gets today's tables at once, in a tenth of the migrations' time."""
        recorder = self._executor.recorder
        with self._executor.connection.schema_editor() as editor:
            editor.create_model(recorder.Migration)
            for model in apps.get_models():
                if not model._meta.proxy:
                    editor.create_model(model)
            for migration in migrations:
                for app, name in [*migration.replaces, (migration.app_label, migration.name)]:
                    recorder.record_applied(app, name)


@contextmanager
def setting_up() -> Iterator[None]:
    """Makes commands that start together take turns."""
    if connection.vendor == "sqlite":
        with alone_in(settings.DATA_DIR):
            yield
        return
    _advisory("lock", _SETTING_UP)
    try:
        yield
    finally:
        _advisory("unlock", _SETTING_UP)


@contextmanager
def running() -> Iterator[None]:
    """Every server and worker holds this lock. It ends with the process, however that ends."""
    if connection.vendor == "sqlite":
        with (settings.DATA_DIR / "running").open("a+b") as file:
            locks.lock(file, locks.LOCK_SH)
            yield
        return
    # Each new connection takes the lock too, since a restart of PostgreSQL drops it.
    _advisory("lock_shared", _RUNNING)
    connection_created.connect(_hold_running_lock)
    yield


def _hold_running_lock(connection: Database, **signal: Any) -> None:
    if connection.alias == DEFAULT_DB_ALIAS:
        _advisory("lock_shared", _RUNNING)


@contextmanager
def nothing_running(action: str) -> Iterator[None]:
    """Refuses if a server or worker runs, on any machine. One that starts meanwhile waits."""
    with (settings.DATA_DIR / "running").open("a+b") as file:
        deadline = time.monotonic() + 1  # a worker outlives its server by a moment
        while not _try_alone(file):
            if time.monotonic() > deadline:
                raise Conflict(
                    "A Tarazu server or worker is using this database. Stop it first, on every "
                    f"machine, or what people save during the {action} would be lost."
                )
            time.sleep(0.1)
        try:
            yield
        finally:
            if connection.vendor == "postgresql":
                _advisory("unlock", _RUNNING)


def _try_alone(file: Any) -> bool:
    if connection.vendor == "sqlite":
        return locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_RUNNING])
        return cursor.fetchone()[0]


def _advisory(verb: str, number: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_advisory_{verb}(%s)", [number])
