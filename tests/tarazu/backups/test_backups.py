import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files import locks
from django.core.management import CommandError, call_command

from annotation.batches.decisions import cancel
from annotation.models import Batch
from lexicon_app.files.services import keep_file
from lexicon_app.jobs.services import start_job
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import ApiToken, Job, Lexicon, PasswordLink, SentForm, User
from tarazu.backups.archive import MEMBER
from tarazu.database import OWN_APPS
from tests.lab import one_batch, play_round, wrong
from tests.remote import Remote
from tests.servers import Server, on_folder, tarazu, wait_for
from tests.tarazu.format1.frozen import ARCHIVE


def everything():
    models = (model for model in apps.get_models() if model._meta.app_label in OWN_APPS)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.fixture
def work(transactional_db, lexicon, linguist, expert):
    play_round(one_batch(lexicon, linguist, expert, raw=0.1, scaled=0.2, folded=1))
    play_round(one_batch(lexicon, linguist, expert, examples=["a\t\\N\n“b”"]), wrong)
    keep_file("الفاظ.xlsx", io.BytesIO(bytes(range(256))), by=None)


@pytest.fixture
def backup(work, tmp_path):
    call_command("backup", tmp_path / "lab.zip")
    return tmp_path / "lab.zip"


def test_everything_survives_a_trip_through_sqlite_and_postgresql(backup, tmp_path, postgres):
    before = everything()
    department = on_folder(tmp_path / "data") | {"DATABASE_URL": postgres.new_database()}
    restored = tarazu(department, "restore", backup, "--json", check=True)
    assert json.loads(restored.stdout)["tags"] == 88
    tarazu(department, "add_user", "newcomer", "--role", "linguist", check=True)  # ids go on
    tarazu(department, "backup", tmp_path / "again.zip", check=True)

    create_lexicon("Made since", "en", by=None)
    call_command("restore", tmp_path / "again.zip", replace=True)
    after = everything()
    newcomer = after[User].pop()["id"]
    assert after[ApiToken].pop()["user_id"] == after[PasswordLink].pop()["user_id"] == newcomer
    assert after == before


def test_work_is_replaced_only_when_asked_and_is_saved_first(backup):
    create_lexicon("Made since", "en", by=None)
    with pytest.raises(CommandError, match="already holds work"):
        call_command("restore", backup)
    assert Lexicon.objects.count() == 2
    report = io.StringIO()
    call_command("restore", backup, replace=True, json=True, stdout=report)
    assert Lexicon.objects.count() == 1
    call_command("restore", json.loads(report.getvalue())["safety_copy"], replace=True)
    assert Lexicon.objects.count() == 2


def test_work_is_not_replaced_under_a_running_server(backup, server):
    create_lexicon("Made since", "en", by=None)
    with pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", backup, replace=True)
    assert Lexicon.objects.count() == 2
    server.kill()
    call_command("restore", backup, replace=True)
    assert Lexicon.objects.count() == 1


def test_a_server_on_another_machine_stops_a_restore_even_after_a_restart(
    backup, tmp_path, postgres
):
    database = {"DATABASE_URL": postgres.new_database()}
    here, there = (on_folder(tmp_path / name) | database for name in ("here", "there"))
    tarazu(here, "restore", backup, check=True)
    with Server(there) as server:
        postgres.stop()
        postgres.start()
        wait_for(lambda: Remote(server.port).get("/healthz").status == 200)
        assert "Stop it first" in tarazu(here, "restore", backup, "--replace").stderr
    assert "Tags: 88" in tarazu(here, "restore", backup, "--replace").stdout


def test_a_restore_revives_no_revoked_token(work, linguist, expert, api_of, tmp_path):
    kept, revoked, of_a_leaver = api_of(linguist), api_of(linguist), api_of(expert)
    call_command("backup", tmp_path / "lab.zip")
    linguist.tokens.latest("id").delete()
    User.objects.filter(pk=expert.pk).update(is_active=False)
    call_command("restore", tmp_path / "lab.zip", replace=True)
    replies = [api.get("/api/v1/batches/") for api in (kept, revoked, of_a_leaver)]
    assert [reply.status_code for reply in replies] == [200, 401, 401]
    call_command("restore", tmp_path / "lab.zip", replace=True, revoke_tokens=True)
    assert kept.get("/api/v1/batches/").status_code == 401


def test_the_database_of_a_killed_server_is_restored_with_its_last_writes(backup, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        left_behind = archive.extract(MEMBER, tmp_path)
    with closing(sqlite3.connect(left_behind, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("UPDATE lexicon_app_lexicon SET name = 'Only in the log'")
        call_command("restore", left_behind, replace=True)
    assert Lexicon.objects.get().name == "Only in the log"


def test_restoring_over_a_damaged_database_names_the_way_out(backup, tmp_path):
    (tmp_path / MEMBER).write_bytes(b"damaged" * 1000)
    refused = tarazu(on_folder(tmp_path), "restore", backup, "--replace")
    assert (refused.returncode, "TARAZU_DATA" in refused.stderr) == (1, True)
    assert (tmp_path / MEMBER).read_bytes() == b"damaged" * 1000


def test_a_backup_overwrites_no_file_unasked(backup):
    with pytest.raises(CommandError, match="exists"):
        call_command("backup", backup)


def test_a_missing_folder_is_not_taken_for_a_file_name(supervisor, tmp_path):
    with pytest.raises(CommandError, match="no folder"):
        call_command("backup", f"{tmp_path}/unmounted/")


def test_an_empty_database_gives_no_backup(db, tmp_path):
    with pytest.raises(CommandError, match="nothing to back up"):
        call_command("backup", tmp_path)


def test_damaged_tags_are_neither_backed_up_nor_restored_but_can_be_replaced(backup, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        damaged = Path(archive.extract(MEMBER, tmp_path / "lab"))
    with closing(sqlite3.connect(damaged)) as database:
        [[page]] = database.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'annotation_tag'"
        )
    with damaged.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"?" * 4096)
    with pytest.raises(CommandError, match="damaged"):
        call_command("restore", damaged, replace=True)
    lab = on_folder(tmp_path / "lab")
    assert "is damaged" in tarazu(lab, "backup", tmp_path / "new.zip").stderr
    assert not (tmp_path / "new.zip").exists()
    assert "Tags: 88" in tarazu(lab, "restore", backup, "--replace").stdout


def test_a_file_that_is_no_sound_backup_changes_nothing(backup, tmp_path):
    before, whole = everything(), backup.read_bytes()
    with zipfile.ZipFile(backup) as archive:
        future = archive.extract(MEMBER, tmp_path)
    with closing(sqlite3.connect(future)) as database, database:
        database.execute("UPDATE django_migrations SET name = '9999' WHERE app = 'annotation'")
    with pytest.raises(CommandError, match="newer version"):
        call_command("restore", future, replace=True)
    for content in (b"", b"word,score\n", whole[:-999], whole[:9000] + b"?" + whole[9001:]):
        backup.write_bytes(content)
        with pytest.raises(CommandError, match="not a Tarazu backup"):
            call_command("restore", backup, replace=True)
    assert everything() == before


def test_a_download_holds_no_sign_in_and_no_work_in_hand(work, supervisor, client_of, tmp_path):
    start_job(print, title="Never started", by=supervisor)
    client = client_of(supervisor)
    session = client.session.session_key
    SentForm.objects.create(digest="a form", page=session)
    (tmp_path / "saved.zip").write_bytes(client.post("/backups/").getvalue())
    with zipfile.ZipFile(tmp_path / "saved.zip") as archive:
        assert session.encode() not in archive.read(MEMBER)
    call_command("restore", tmp_path / "saved.zip", replace=True)
    assert not SentForm.objects.exists()
    assert (Batch.objects.count(), Job.objects.get().state) == (2, "cancelled")


def test_a_supervisor_who_is_blind_gets_no_download(lexicon, supervisor, expert, client_of):
    batch, client = one_batch(lexicon, supervisor, expert), client_of(supervisor)
    assert "Download a backup" not in client.get("/backups/").text
    assert client.post("/backups/").status_code == 403
    cancel(batch, by=supervisor, reason="Not needed")
    assert "Download a backup" in client.get("/backups/").text


def test_an_old_database_is_upgraded_only_when_nothing_runs_and_is_backed_up_first(tmp_path):
    ARCHIVE.extractall(tmp_path)
    old = on_folder(tmp_path / "data")
    with (tmp_path / "data" / "running").open("rb") as held_by_a_server:
        locks.lock(held_by_a_server, locks.LOCK_SH)
        assert "Stop it first" in tarazu(old, "add_user", "new", "--role", "expert").stderr
    before = tarazu(old, "export_tags", "urdu", check=True)
    assert "A backup of it" in before.stderr
    [copy] = (tmp_path / "data" / "backups").iterdir()

    tarazu(old, "restore", copy, "--replace", check=True)
    assert tarazu(old, "export_tags", "urdu").stdout == before.stdout
