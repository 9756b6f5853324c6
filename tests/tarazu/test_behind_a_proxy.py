"""The tests play the proxy, sending the headers that docs/server.md has it send."""

import pytest
from django.contrib.auth.hashers import make_password

from tests.remote import CSRF_TOKEN, Remote
from tests.servers import Server, on_folder, on_test_database, tarazu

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
    assert check.stdout + check.stderr == "System check identified no issues (0 silenced).\n"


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
    assert "max-age" in elsewhere.headers["Strict-Transport-Security"]
    cookies = elsewhere.headers.get_all("Set-Cookie")
    assert len(cookies) == 2 and all("Secure" in cookie for cookie in cookies)
