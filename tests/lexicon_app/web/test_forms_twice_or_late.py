import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from playwright.sync_api import expect

from lexicon_app.models import Lexicon, StoredFile
from lexicon_app.people import resuming
from tests.lab import one_batch, tag_all
from tests.servers import Server, on_test_database

PASSWORD = "a long walk to Lahore"


def token_on(client, url):
    found = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(url).text)
    return {"csrfmiddlewaretoken": found[1]}


def test_a_repeat_gets_the_first_response_and_a_new_wish_is_acted_on(
    lexicon, supervisor, client_of
):
    client, url = client_of(supervisor), "/lexicons/urdu/guidelines/edit/"
    rule = {"text": "Be brief.", "seen_version": 1, "form-TOTAL_FORMS": 0, "form-INITIAL_FORMS": 0}
    sent = rule | token_on(client, url)
    first = client.post(url, sent)
    del client.cookies["messages"]  # the browser gave up on the first response
    again = client.post(url, sent, follow=True)
    assert again.redirect_chain == [(first.url, 302)] and "Linguists will see" in again.text
    assert lexicon.guidelines.count() == 2
    client.post(url, rule | token_on(client, url))
    assert lexicon.guidelines.count() == 3

    url = "/lexicons/urdu/import/"
    token = token_on(client, url)
    for content in (b"one", b"one", b"two", b"one"):
        client.post(url, token | {"file": SimpleUploadedFile("words.txt", content)})
    assert [file.read() for file in StoredFile.objects.order_by("id")] == [b"one", b"two", b"one"]


def test_two_servers_act_once_and_the_browser_loses_no_form(
    server, lexicon, linguist, expert, supervisor, client_of, page_of
):
    client = client_of(supervisor)
    body = urlencode({"name": "Twice", "language": "en"} | token_on(client, "/new-lexicon/"))
    cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}

    def send(port):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("POST", "/new-lexicon/", body, headers)
        return connection.getresponse().getheader("Location")

    with Server(on_test_database()) as other, ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, [server.port, other.port] * 3)) == {"/lexicons/twice/import/"}
    assert Lexicon.objects.filter(name="Twice").count() == 1

    for person in (supervisor, linguist):
        person.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
        person.save()

    def sign_in(page, name):
        page.get_by_label("User name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").dblclick()
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()

    def new_lexicon(name, meanwhile):
        page.goto("/new-lexicon/")
        page.get_by_label("Name", exact=True).fill(name)
        meanwhile()
        page.locator("main button.primary").dblclick()

    def sign_in_elsewhere(name):
        tab = page.context.new_page()
        tab.goto("/sign-in/")
        sign_in(tab, name)
        tab.close()

    page = page_of(supervisor)
    new_lexicon("Expired", Session.objects.all().delete)
    sign_in(page, "supervisor")
    page.wait_for_url("**/lexicons/expired/import/")
    new_lexicon("No cookies", page.context.clear_cookies)
    sign_in(page, "supervisor")
    page.wait_for_url("**/lexicons/no-cookies/import/")
    new_lexicon("Other tab", lambda: sign_in_elsewhere("supervisor"))
    page.wait_for_url("**/lexicons/other-tab/import/")
    new_lexicon("Other person", lambda: sign_in_elsewhere("linguist"))
    expect(page.get_by_text("Somebody else opened that page")).to_be_visible()
    assert Lexicon.objects.count() == 5


def test_a_form_from_an_unknown_origin_is_explained_and_not_sent_again(supervisor):
    """A proxy that adds HTTPS gives this origin until TARAZU_PUBLIC_URL is set."""
    client = Client(enforce_csrf_checks=True)
    client.force_login(supervisor, settings.AUTHENTICATION_BACKENDS[-1])
    for url in ("/sign-in/", "/new-lexicon/"):
        headers = {"Origin": "https://testserver", "Referer": f"https://testserver{url}"}
        refused = client.post(url, token_on(client, url), headers=headers)
        assert refused.status_code == 403 and "TARAZU_PUBLIC_URL" in refused.text


def test_a_late_submit_waits_for_the_same_person_only(lexicon, linguist, expert, client):
    batch = one_batch(lexicon, linguist, expert)
    tag_all(batch, linguist)
    desk, action = f"/batches/{batch.pk}/tag/", f"/batches/{batch.pk}/submit/"

    def submit_then_sign_in(person):
        client.logout()
        fields = {"round": 1, "_person": linguist.public_id}
        asked = client.post(action, fields, HTTP_REFERER=f"http://testserver{desk}")
        client.force_login(person, settings.AUTHENTICATION_BACKENDS[-1])
        return asked.url.partition("next=")[2]

    assert client.get(submit_then_sign_in(expert)).url == "/"
    resume = submit_then_sign_in(linguist)
    page = client.get(resume).text
    assert f'action="{action}"' in page and 'name="round" value="1"' in page
    assert client.get(resume).url == desk  # Back, or a refusal, sends nothing again


def test_a_form_from_another_site_is_not_held(supervisor, client_of):
    client = client_of(supervisor)
    client.handler.enforce_csrf_checks = True
    sent = client.post("/new-lexicon/", {"name": "X"}, HTTP_REFERER="http://elsewhere.test/")
    assert sent.status_code == 403


def test_signed_out_forms_cannot_fill_the_database(db, monkeypatch):
    def send(client):
        page = {"Referer": "http://testserver/new-lexicon/"}
        return client.post("/new-lexicon/", {"name": "Late"}, headers=page).url

    client = Client()
    addresses = [send(client) for _ in range(resuming.FORMS_A_SESSION + 2)]
    held = [name.split()[1] for name in client.session.keys()]  # noqa: SIM118
    assert addresses[2:] == [f"/sign-in/?next=/resume/{key}/" for key in held]
    monkeypatch.setattr(resuming, "ALL_SESSIONS", 100)
    assert send(Client()) == "/sign-in/?next=/new-lexicon/"
    assert Session.objects.count() == 1
