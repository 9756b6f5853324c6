"""Makes the database ready before a command uses it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tarazu.backups.archive import keep_a_safety_copy
from tarazu.datafolder import alone_in
from tarazu.schema import Schema
from tarazu_core.errors import TarazuError

_SETTING_UP = 0x7A7A  # Tarazu's number among PostgreSQL's advisory locks


def prepare_database() -> None:
    with _alone():
        _refuse_other_encodings()
        schema = Schema(connection)
        schema.refuse_if_newer("The database")
        if not schema.is_behind:
            return
        if schema.is_tarazus and connection.vendor == "sqlite":
            copy = keep_a_safety_copy("before-upgrade")
            print(f"Upgrading the database. A backup of it is in {copy}", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _refuse_other_encodings() -> None:
    if connection.vendor != "postgresql":
        return
    if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
        raise TarazuError(f"The database is in {encoding}. Create one with ENCODING 'UTF8'.")


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with alone_in(settings.DATA_DIR):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_SETTING_UP])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_SETTING_UP])
