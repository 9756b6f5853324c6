"""HTTPS through nginx, with the configuration that docs/server.md gives."""

import re
import shutil
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.client import HTTPSConnection, IncompleteRead

import pytest
from django.contrib.auth.hashers import make_password
from waitress import create_server

from tests.needs import ROOT, missing
from tests.remote import CSRF_TOKEN, Remote
from tests.servers import Server, free_port, on_folder, on_test_database, tarazu, wait_for

pytestmark = pytest.mark.one_database

PUBLIC = {"TARAZU_PUBLIC_URL": "https://tarazu.test"}


def through_proxy(server, client, scheme="https"):
    return Remote(
        server.port,
        {
            "Host": "tarazu.test",
            "Origin": "https://tarazu.test",
            "X-Forwarded-For": client,
            "X-Forwarded-Proto": scheme,
            "Cookie": f"csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
        },
    )


def sign_in(server, client, password):
    fields = {"username": "linguist", "password": password}
    return through_proxy(server, client).post_form("/sign-in/", fields)


@pytest.fixture
def server(transactional_db, linguist):
    linguist.password = make_password("the right one", hasher="pbkdf2_sha256")  # as `serve` does
    linguist.save()
    with Server(on_test_database() | PUBLIC) as running:
        yield running


def test_the_deployment_check_is_clean(tmp_path, monkeypatch):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE")
    check = tarazu(on_folder(tmp_path) | PUBLIC, "check", "--deploy")
    assert check.stdout + check.stderr == "System check identified no issues (2 silenced).\n"


def test_https_and_the_clients_address_follow_from_the_public_address(server):
    plain = through_proxy(server, "192.0.2.1", "http").get("/sign-in/")
    assert plain.headers["Location"] == "https://tarazu.test/sign-in/"
    assert Remote(server.port, {"Host": "elsewhere.test"}).get("/sign-in/").status == 400

    # Only the last address is the proxy's word; a client can put anything before it.
    tries = [sign_in(server, f"198.51.100.{n}, 192.0.2.1", "wrong").status for n in range(5)]
    assert tries == [200, 200, 200, 200, 429]
    assert sign_in(server, "192.0.2.1", "the right one").status == 429

    elsewhere = sign_in(server, "192.0.2.2", "the right one")
    assert elsewhere.status == 302
    cookies = elsewhere.headers.get_all("Set-Cookie")
    assert len(cookies) == 2 and all("Secure" in cookie for cookie in cookies)


@contextmanager
def nginx_before(port, folder):
    """A visitor of an nginx that passes requests on to this port."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (program and shutil.which("openssl")):
        missing("nginx and openssl are not both installed")
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)

    own = free_port()
    site = re.search(r"```nginx(.*?)```", (ROOT / "docs/server.md").read_text("utf-8"), re.S)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{own}").replace(":8000", f":{port}")
    site = site.replace("/etc/ssl/tarazu", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {paths} {site} }}"
    )

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", own)) == 0

    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(is_listening, 10)
            visitor = Remote(own, {"Host": "tarazu.test", "Origin": "https://tarazu.test"})
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            visitor.connection = HTTPSConnection("127.0.0.1", own, context=trust, timeout=30)
            yield visitor
        finally:
            nginx.kill()


def test_people_sign_in_through_the_manuals_nginx(server, tmp_path):
    with nginx_before(server.port, tmp_path) as visitor:
        fields = {"username": "linguist", "password": "the right one"}
        token = {"Cookie": f"csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
        reply = visitor.post_form("/sign-in/", fields, token)
    assert (reply.status, reply.headers["Location"]) == (302, "/")
    assert reply.headers["Strict-Transport-Security"] == "max-age=15552000"


def test_the_manuals_nginx_does_not_pass_a_cut_off_download_as_whole(tmp_path):
    def cut_off(environment, start_response):
        start_response("200 OK", [("Content-Type", "text/csv")])
        yield b"word,score\n" * 10_000
        raise RuntimeError("The server stops here.")

    upstream = create_server(cut_off, host="127.0.0.1", port=0, threads=1)
    threading.Thread(target=upstream.run, daemon=True).start()
    with nginx_before(upstream.effective_port, tmp_path) as visitor, pytest.raises(IncompleteRead):
        visitor.get("/export/")
    upstream.trigger.pull_trigger(upstream.close)
