from datetime import datetime, timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from lexicon_app.models import ApiToken, User
from lexicon_app.people.links import first_supervisor_link, password_link

PASSWORD = "a long walk to Lahore"


def set_password(link):
    client = Client()
    form = client.get(link, follow=True)
    fields = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    return client.post(form.request["PATH_INFO"], fields).status_code == 302


@pytest.mark.django_db
def test_the_first_link_creates_one_supervisor_only(client):
    link = first_supervisor_link()
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/welcome/guess/", fields | {"username": "guess"}).status_code == 404
    assert client.post(link, fields | {"username": "first"}).status_code == 302
    assert Client().post(link, fields | {"username": "second"}).status_code == 404
    assert list(User.objects.values_list("username", "role")) == [("first", "supervisor")]
    assert first_supervisor_link() is None


def test_a_password_link_works_once(linguist, client):
    link = password_link(linguist)
    assert (set_password(link), set_password(link)) == (True, False)
    signed_in = client.post("/sign-in/", {"username": "Linguist", "password": PASSWORD})
    assert signed_in.url == "/"


def test_a_password_link_expires(linguist, monkeypatch):
    link = password_link(linguist)
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(days=8))
    assert not set_password(link)


def test_guessing_locks_one_name_and_not_the_lab(linguist, expert):
    for person in (linguist, expert):
        set_password(password_link(person))

    def attempt(name, password):
        return Client().post("/sign-in/", {"username": name, "password": password}).status_code

    for name in ("linguist", "Linguist", "LINGUIST", " linguist", "ｌinguist"):
        attempt(name, "guess")
    assert (attempt("linguist", PASSWORD), attempt("expert", PASSWORD)) == (429, 302)


def test_a_new_token_is_shown_once(linguist, client_of):
    client = client_of(linguist)
    token = client.post("/account/tokens/", follow=True).context["token"]
    assert ApiToken.objects.get().digest == ApiToken.digest_of(token)
    assert token not in client.get("/account/").text


def test_a_revoked_token_stops_working(linguist, api_of, client_of):
    api = api_of(linguist)
    assert api.get("/api/v1/batches/").status_code == 200
    client_of(linguist).post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
    assert api.get("/api/v1/batches/").status_code == 401
