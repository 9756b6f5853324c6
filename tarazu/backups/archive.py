"""Writing a backup, and bringing one back."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Q
from django.utils import timezone

from lexicon_app.models import ApiToken, Job, SentForm, User
from tarazu.backups.copying import copy_database, opened
from tarazu.database import OWN_APPS, Schema, nothing_running
from tarazu_core.drafts import draft_of, scratch_folder
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.progress import Progress, unwatched

MEMBER = "tarazu.sqlite3"
# A session's key would sign the backup's reader in, and the reply to a sent form may hold one.
# Queued work must not start again by itself.
_LEFT_OUT_APPS = {"sessions", "axes", "django_tasks_database"}


def backup_name(occasion: str = "backup") -> str:
    return f"tarazu-{occasion}-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"


def holds_work() -> bool:
    own = (model for model in apps.get_models() if model._meta.app_label in OWN_APPS)
    return any(model._base_manager.exists() for model in own if model is not SentForm)


def write_backup(out: IO[bytes], progress: Progress = unwatched, *, checked: bool = True) -> None:
    with _scratch_file() as path:
        with opened(path) as copy:
            copy_database(connections["default"], copy, progress)
            if checked and not _is_sound(copy):
                raise TarazuError(
                    "The database is damaged, so no backup was written. Keep a copy of the data "
                    "folder, and restore the last good backup."
                )
            _empty_left_out_tables(copy)
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(path, MEMBER)


def save_backup(path: Path, progress: Progress = unwatched, *, checked: bool = True) -> Path:
    """The file appears whole or not at all, and only its owner can read it."""
    with draft_of(path, private=True) as out:
        write_backup(out, progress, checked=checked)
    return path


def keep_a_safety_copy(occasion: str) -> Path:
    """Even of a damaged database, which may be just what a restore is replacing."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(0o700, exist_ok=True)
    return save_backup(folder / backup_name(occasion), checked=False)


def restore_backup(
    path: Path, *, replace: bool, revoke_tokens: bool = False, progress: Progress = unwatched
) -> Path | None:
    """Returns the safety copy of what was there before, if anything was."""
    in_use = holds_work()
    if in_use and not replace:
        raise Conflict(
            "This Tarazu already holds work. Restore into an empty data folder or database, "
            "or add --replace to put the backup in its place."
        )
    undisturbed = nothing_running("restore") if in_use else nullcontext()
    with undisturbed, _unpacked(path) as backup:
        Schema(backup).catch_up()
        unfinished = Job.objects.filter(state__in=[Job.State.WAITING, Job.State.RUNNING])
        unfinished.using(backup.alias).update(state=Job.State.CANCELLED, message="")
        tokens = ApiToken.objects.using(backup.alias)
        (tokens if revoke_tokens else tokens.filter(_is_revoked())).delete()
        before = keep_a_safety_copy("before-restore") if in_use else None
        copy_database(backup, connections["default"], progress)
    return before


def _is_revoked() -> Q:
    """A backup's token has been revoked if its owner is here and it does not work here."""
    people = list(User.objects.values_list("public_id", flat=True))
    working = list(ApiToken.objects.filter(user__is_active=True).values_list("digest", flat=True))
    return Q(user__public_id__in=people) & ~Q(digest__in=working)


def _is_sound(copy: Database) -> bool:
    with suppress(DatabaseError), copy.cursor() as cursor:
        cursor.execute("PRAGMA quick_check")
        return cursor.fetchone() == ("ok",)
    return False


def _empty_left_out_tables(copy: Database) -> None:
    # By table, since before an upgrade the models do not match the database yet.
    left_out = {m._meta.db_table for m in apps.get_models() if m._meta.app_label in _LEFT_OUT_APPS}
    left_out.add(SentForm._meta.db_table)
    with copy.cursor() as cursor:
        cursor.execute("PRAGMA journal_mode = DELETE")  # all in the one file
        for table in left_out.intersection(copy.introspection.table_names()):
            cursor.execute(f"DELETE FROM {copy.ops.quote_name(table)}")


@contextmanager
def _scratch_file() -> Iterator[Path]:
    with scratch_folder(settings.DATA_DIR) as folder:
        yield folder / MEMBER


@contextmanager
def _unpacked(path: Path) -> Iterator[Database]:
    unusable = TarazuError(f"{path.name} is not a Tarazu backup, or it is damaged.")
    with _scratch_file() as scratch, opened(scratch) as backup:
        try:
            _extract(path, scratch)
            schema = Schema(backup)
        except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, DatabaseError) as failure:
            raise unusable from failure
        if not (schema.is_tarazus and _is_sound(backup)):
            raise unusable
        schema.refuse_if_newer(path.name)
        yield backup


def _extract(path: Path, target: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            archive.extract(MEMBER, target.parent)
        return
    # A bare database: Safari unpacks what it downloads, and people bring an old data folder's.
    shutil.copyfile(path, target)
    if (newest_writes := Path(f"{path}-wal")).exists():
        shutil.copyfile(newest_writes, f"{target}-wal")
