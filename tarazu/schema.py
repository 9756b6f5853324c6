from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from tarazu_core.errors import TarazuError

OWN_APPS = {"tarazu", "evaluation", "intake", "annotation", "lexicon_app"}


class Schema:
    """How a database's tables stand to this version of Tarazu."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(connection)
        self._graph = self._executor.loader.graph
        self._applied = {
            key for key in self._executor.loader.applied_migrations if key[0] in OWN_APPS
        }

    @property
    def is_tarazus(self) -> bool:
        return bool(self._applied)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._graph.leaf_nodes()))

    def refuse_if_newer(self, name: str) -> None:
        if self._applied - set(self._graph.nodes):
            raise TarazuError(f"{name} comes from a newer version of Tarazu. Upgrade Tarazu first.")

    def catch_up(self) -> None:
        self._executor.migrate(self._graph.leaf_nodes())
