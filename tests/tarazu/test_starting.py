import json
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.templatetags.static import static

from lexicon_app.people import links
from tarazu.assets import static_version
from tarazu.datafolder import data_folder, secret_key
from tarazu.environment import database_at, public_url
from tarazu.server import listen, urls_of
from tarazu_core.errors import TarazuError
from tests.needs import ROOT
from tests.servers import free_port, on_folder, start_tarazu, tarazu


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_commands_that_start_together_set_up_once(database, tmp_path, request):
    environment = on_folder(tmp_path / "new")
    if database == "postgresql":
        environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    runs = [
        start_tarazu(environment, "add_user", name, "--role", "linguist", "--json")
        for name in ("first", "second")
    ]
    tokens = {json.loads(run.communicate()[0])["token"] for run in runs}
    assert len(tokens) == 2


def test_a_database_that_does_not_answer_is_one_message(tmp_path):
    nowhere = {"DATABASE_URL": f"postgres://tarazu:hidden@127.0.0.1:{free_port()}/tarazu"}
    run = tarazu(on_folder(tmp_path) | nowhere, "backup", tmp_path)
    assert run.returncode == 1
    assert run.stderr.startswith("Tarazu cannot use its database")
    assert "hidden" not in run.stderr


@pytest.mark.parametrize(
    "url", ["lab.test", "https://lab.test/tarazu", "ftp://lab.test", "http://"]
)
def test_a_public_address_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="TARAZU_PUBLIC_URL"):
        public_url(url)


def test_the_public_address_is_written_as_browsers_write_it():
    assert public_url("HTTPS://Lab.Test:443/") == "https://lab.test"
    assert public_url("http://lab.test:8000") == "http://lab.test:8000"


@pytest.mark.parametrize("url", ["tarazu", "mysql://lab.test/tarazu", "postgres://a:b/c#d@e/f"])
def test_a_database_address_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL"):
        database_at(url)


@pytest.mark.parametrize(
    ("name", "value"),
    [("TARAZU_TIME_ZONE", "Karachi"), ("TARAZU_PROXY", "nginx"), ("TARAZU_DATA", __file__)],
    ids=["zone", "proxy", "folder"],
)
def test_a_setting_that_cannot_work_is_named(name, value, tmp_path):
    refusal = tarazu(on_folder(tmp_path) | {name: value}, "backup", tmp_path).stderr
    assert refusal.startswith("Tarazu cannot go on") and name in refusal


def test_a_port_that_is_in_use_is_refused():
    [first] = listen("127.0.0.1", 0)
    with first, pytest.raises(TarazuError, match="Choose another"):
        first.listen()
        listen(*first.getsockname())


def test_a_shared_servers_links_carry_its_network_address(monkeypatch, settings, tmp_path, rf):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.0.2.7", "off": "192.0.2.9"}
    addresses = {name: [Mock(family=socket.AF_INET, address=at)] for name, at in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: Mock(isup=n != "off") for n in cards})
    assert urls_of("0.0.0.0", 8000) == ["http://192.0.2.7:8000", "http://172.17.0.1:8000"]
    assert urls_of("::1", 80) == ["http://[::1]:80"]

    def address_for(host):
        return links.address(rf.get("/", headers={"Host": host}))

    settings.CACHE_DIR, settings.ALLOWED_HOSTS = tmp_path, ["*"]
    links.remember_address("http://192.0.2.7:8000")
    assert links.address() == address_for("localhost:8000") == "http://192.0.2.7:8000"
    assert address_for("lab.test:8000") == "http://lab.test:8000"
    links.remember_address("http://127.0.0.1:8000")
    assert address_for("localhost:9000") == "http://localhost:9000"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("holds_a_lab", [False, True])
def test_other_accounts_can_read_nothing_in_an_existing_folder(holds_a_lab, tmp_path, monkeypatch):
    monkeypatch.setenv("TARAZU_DATA", str(tmp_path))
    tmp_path.chmod(0o755)
    if holds_a_lab:
        for name in ("tarazu.sqlite3", "tarazu.sqlite3-wal", "secret-key"):
            (tmp_path / name).touch(0o644)
        (tmp_path / "backups").mkdir(0o755)
    secret_key(data_folder(demo=False))
    with closing(sqlite3.connect(tmp_path / "tarazu.sqlite3")) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE tags (score)")
        assert [path.name for path in tmp_path.iterdir() if path.stat().st_mode & 0o077] == ["lock"]


def test_a_port_past_the_last_is_refused():
    with pytest.raises(CommandError, match="--port"):
        call_command("serve", port=99999)


def test_a_database_that_cannot_hold_urdu_is_refused(postgres, tmp_path):
    url = postgres.new_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    assert "UTF8" in tarazu(on_folder(tmp_path) | {"DATABASE_URL": url}, "backup").stderr


def test_no_heavy_library_is_loaded_before_it_is_needed(tmp_path):
    command = [sys.executable, "-X", "importtime", ROOT / "manage.py", "check"]
    run = subprocess.run(
        command, env=on_folder(tmp_path), capture_output=True, text=True, check=True
    )
    loaded = {line.split()[-1] for line in run.stderr.splitlines()}
    assert "rest_framework.views" in loaded
    assert loaded & {"numpy", "scipy", "sklearn", "nltk", "wordfreq", "chardet", "pandas"} == set()


def test_browsers_keep_static_files_until_one_changes(client, db, tmp_path, monkeypatch):
    loaded = set(re.findall(r'"(/static/[^"]+)"', client.get("/sign-in/").text))
    assert len(loaded) > 5
    assert all("immutable" in client.get(url)["Cache-Control"] for url in loaded)
    assert "max-age=0" in client.get(static("admin/css/base.css"))["Cache-Control"]

    shutil.copytree(ROOT / "static", tmp_path / "static")
    monkeypatch.setattr("tarazu.assets.ASSETS", tmp_path)
    assert all(static_version() in url for url in loaded)  # as on a second server
    (tmp_path / "static/js/keys.js").write_text("// imported by other scripts")
    assert not any(static_version() in url for url in loaded)


def test_help_lists_our_commands_and_not_djangos(tmp_path):
    listed = tarazu(on_folder(tmp_path), check=True).stdout
    assert "import_lexicon" in listed and "makemigrations" not in listed
