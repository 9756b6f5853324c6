import io

from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tarazu.backups.copying import opened
from tarazu.database import Schema


def test_no_model_has_changed_without_a_migration(db):
    said = io.StringIO()
    call_command("makemigrations", dry_run=True, interactive=False, stdout=said)
    assert said.getvalue() == "No changes detected\n"


def layout(database):
    """Without the order of columns and the names of constraints, which a renaming keeps."""
    found = {"migrations": set(MigrationRecorder(database).applied_migrations())}
    with database.cursor() as cursor:
        for table in database.introspection.table_names(cursor):
            columns = database.introspection.get_table_description(cursor, table)
            constraints = database.introspection.get_constraints(cursor, table).values()
            described = (str(each).replace(" ON empty.", " ON public.") for each in constraints)
            found[table] = sorted(columns), sorted(described)
    del found["auth_group_permissions"]  # Tarazu has no groups; Django migrates it to a wider id
    return found


def test_a_new_database_is_the_same_as_one_that_had_every_migration(db, tmp_path):
    migrated = layout(connection)
    if connection.vendor == "postgresql":
        connection.cursor().execute("CREATE SCHEMA empty; SET LOCAL search_path TO empty")
    with opened(tmp_path / "new.sqlite3") as file:
        new = connection if connection.vendor == "postgresql" else file
        assert new.introspection.table_names() == []
        Schema(new).catch_up()
        assert layout(new) == migrated
