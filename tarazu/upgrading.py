"""Makes the database ready before a command uses it."""

import sys

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection

from tarazu.backups.archive import keep_a_safety_copy
from tarazu.database import Schema, nothing_running, setting_up
from tarazu_core.errors import TarazuError


def prepare_database() -> None:
    with setting_up():
        _refuse_other_encodings()
        schema = Schema(connection)
        schema.refuse_if_newer("The database")
        if not schema.is_behind:
            return
        with nothing_running("upgrade"):
            if schema.is_tarazus:
                copy = keep_a_safety_copy("before-upgrade")
                print(f"Upgrading the database. A backup of it is in {copy}", file=sys.stderr)
            schema.catch_up()
            emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)


def _refuse_other_encodings() -> None:
    if connection.vendor != "postgresql":
        return
    if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
        raise TarazuError(f"The database is in {encoding}. Create one with ENCODING 'UTF8'.")
