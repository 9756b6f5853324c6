"""No value in an address, a form or the API ends in a server error."""

import json
from base64 import b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection, transaction
from django.test import Client

from tests.tour import addresses, furnish, html_from, visit

# The databases differ only in what they do with a number that is too large.
ODD = ["9" * 30, "-1", "²"] if connection.vendor == "sqlite" else ["9" * 30]


@pytest.fixture
def known(lexicon, linguist, expert, supervisor):
    return furnish(lexicon, linguist, expert, supervisor)


def failure_of(send, *arguments, **options):
    """Undoes whatever the request does, so that each meets the same lab."""
    with transaction.atomic():
        try:
            response = send(*arguments, **options)
            response.getvalue()
            failure = response.status_code >= 500 and response.status_code
        except Exception as error:
            failure = repr(error)
        transaction.set_rollback(True)
    return failure


def forms_and_queries(client, known):
    found = {}
    for page in visit(html_from(client), known):
        for method, action, fields in [*page.forms, ("get", page.url, {})]:
            path, query = urlsplit(action)[2:4]
            sent = fields if method == "post" else dict(parse_qsl(query)) | fields
            sent.pop("csrfmiddlewaretoken", None)
            if not path.startswith("/admin/"):
                found.setdefault(
                    (method, path, *sent), (method, action if method == "post" else path, sent)
                )
    return found.values()


def test_every_field_takes_odd_values(known, supervisor, client_of):
    client, failures, tried = client_of(supervisor), {}, set()
    for method, url, fields in forms_and_queries(client, known):
        for name in [name for name in fields if (method, url, name) not in tried][:12]:
            tried.add((method, url, name))
            for value in ODD:
                if failure := failure_of(getattr(client, method), url, fields | {name: value}):
                    failures[method, url, name, value] = failure
    assert failures == {}
    assert len(tried) > 100


@pytest.mark.parametrize("number", [2**63 - 1, 10**30])
def test_every_number_in_an_address_may_be_huge(number, known, supervisor, client_of):
    client, usual = client_of(supervisor), set(addresses(known))
    numbered = [name for name, value in known.items() if isinstance(value, int)]
    urls = {url for name in numbered for url in addresses(known | {name: number})} - usual
    assert {url: failure for url in urls if (failure := failure_of(client.get, url))} == {}


def test_a_null_character_is_refused(lexicon, supervisor, client_of):
    client = client_of(supervisor)
    refused = [
        client.get(f"/lexicons/{lexicon.slug}/words/", {"q": "a\0"}),
        client.get("/welcome/a%00/"),
        client.post("/sign-in/", {"username": "a\0", "password": "b"}),
        client.get("/api/v1/batches/", {"cursor": "\0"}),
    ]
    assert all(r.status_code == 400 and "null character" in r.text for r in refused)
    cookie = {"Cookie": 'tarazu_session="a long key\\000"'}
    assert Client(headers=cookie).get("/").url.startswith("/sign-in/")


@pytest.mark.parametrize(
    "body",
    ["[" * 100_000, "9" * 5000, " " * 11_000_000, b"\xff", json.dumps({"linguist": "\ud800\0"})],
    ids=["deep", "long number", "large", "not UTF-8", "not text"],
)
def test_a_body_that_is_no_usable_json_is_refused(body, lexicon, supervisor, api_of):
    url = f"/api/v1/lexicons/{lexicon.slug}/batches/"
    assert api_of(supervisor).post(url, body, content_type="application/json").status_code == 400


@pytest.mark.parametrize("cursor", ["p=x", f"p={'9' * 30}", "o=-1"])
def test_a_cursor_that_we_never_gave_is_not_found(cursor, linguist, api_of):
    encoded = b64encode(cursor.encode()).decode()
    assert api_of(linguist).get("/api/v1/batches/", {"cursor": encoded}).status_code == 404
