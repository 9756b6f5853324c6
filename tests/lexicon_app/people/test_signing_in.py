from datetime import datetime, timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from lexicon_app.models import ApiToken, User
from lexicon_app.people.links import first_supervisor_link, tokens
from lexicon_app.people.services import make_password_link
from tests.lab import one_batch

PASSWORD = "a long walk to Lahore"


def password_link(person):
    return make_password_link(person, by=None)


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
    monkeypatch.setattr(tokens, "_now", lambda: datetime.now() + timedelta(days=8))
    assert not set_password(link)


def test_guessing_locks_one_name_and_not_the_lab(linguist, expert):
    for person in (linguist, expert):
        set_password(password_link(person))

    def attempt(name, password):
        return Client().post("/sign-in/", {"username": name, "password": password}).status_code

    for name in ("linguist", "Linguist", "LINGUIST", " linguist", "ｌinguist"):
        attempt(name, "guess")
    assert (attempt("linguist", PASSWORD), attempt("expert", PASSWORD)) == (429, 302)


def test_a_lock_out_ends_on_time_and_a_new_link_lifts_it(linguist):
    def attempt(password=PASSWORD):
        return (
            Client().post("/sign-in/", {"username": "linguist", "password": password}).status_code
        )

    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    set_password(password_link(linguist))
    assert [attempt("guess") for _ in range(5)][-1] == 429
    wait(10)
    assert attempt() == 429
    wait(6)
    assert attempt() == 302
    assert [attempt("guess") for _ in range(5)][-1] == 429
    assert set_password(password_link(User.objects.get()))
    assert attempt() == 302


def test_a_link_is_recorded_shown_once_and_ends_earlier_links_and_tokens(
    supervisor, client_of, api_of
):
    boss = client_of(supervisor)
    added = boss.post("/people/", {"username": "new", "role": "linguist"}, follow=True)
    person = User.objects.get(username="new")
    api, page = api_of(person), f"/people/{person.pk}/"
    assert "/password/" not in boss.get(page).text
    assert set_password(added.context["link"])
    assert api.get("/api/v1/batches/").status_code == 200  # the first password is no reset
    person.refresh_from_db()
    own = client_of(person)
    assert "made a link" not in own.get("/").text

    first, second = (boss.post(f"{page}link/", follow=True).context["link"] for _ in range(2))
    assert "supervisor</bdi> made a link" in own.get("/").text
    assert (set_password(first), set_password(second)) == (False, True)
    assert (own.get("/").status_code, api.get("/api/v1/batches/").status_code) == (302, 401)
    assert boss.get(page).text.count("It was used on") == 2


def test_no_link_is_made_for_the_other_side_of_an_open_batch(
    lexicon, expert, supervisor, client_of
):
    one_batch(lexicon, supervisor, expert)
    refused = client_of(supervisor).post(f"/people/{expert.pk}/link/")
    assert (refused.status_code, expert.password_links.count()) == (409, 0)


def test_a_link_made_before_a_shared_batch_opens_only_an_unused_account(
    lexicon, expert, supervisor, client
):
    invitation = make_password_link(expert, by=supervisor)
    batch = one_batch(lexicon, supervisor, expert)
    assert set_password(invitation)

    cancel(batch, by=supervisor, reason="to start again")
    expert.refresh_from_db()
    link = make_password_link(expert, by=supervisor)
    form = client.get(link, follow=True).request["PATH_INFO"]
    make_batches(lexicon, linguists=[supervisor], expert=expert, by=supervisor)
    refused = client.post(form, {"new_password1": PASSWORD * 2, "new_password2": PASSWORD * 2})
    assert (refused.status_code, Client().get(link, follow=True).status_code) == (409, 409)
    assert "now tags the same open batch" in refused.text
    assert User.objects.get(pk=expert.pk).password == expert.password
    assert set_password(password_link(expert))


def test_a_changed_password_is_confirmed(linguist, client_of):
    linguist.set_password("old")
    linguist.save()
    fields = {"old_password": "old", "new_password1": PASSWORD, "new_password2": PASSWORD}
    page = client_of(linguist).post("/account/password/", fields, follow=True)
    assert "Your password is saved." in page.text


def test_a_name_can_be_corrected(linguist, expert, supervisor, client_of):
    boss, page = client_of(supervisor), f"/people/{linguist.pk}/"
    taken = boss.post(page, {"username": "Expert", "full_name": "Typed"}).text
    assert "already has that user name" in taken and 'value="Typed"' in taken
    boss.post(page, {"username": "tagger", "full_name": "The tagger"})
    linguist.refresh_from_db()
    assert (linguist.username, str(linguist), linguist.role) == ("tagger", "The tagger", "linguist")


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
