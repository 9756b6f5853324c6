"""The cast and the real parts that tests share."""

import os
import shutil

import pytest
from django.conf import settings as django_settings
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from lexicon_app.jobs.running import run_job
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Job
from lexicon_app.people.services import add_person, issue_token
from lexicon_app.people.signin import BACKEND
from tests.needs import missing
from tests.postgres import Postgres
from tests.servers import Server, on_test_database

pytest_plugins = ["tests.english_data", "tests.selection"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
# Playwright keeps an event loop in this thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its person's language active, and tests share one thread."""
    translation.deactivate()


@pytest.fixture
def supervisor(db):
    return add_person("supervisor", "supervisor", by=None)


@pytest.fixture
def expert(db):
    return add_person("expert", "expert", by=None)


@pytest.fixture
def linguist(db):
    return add_person("linguist", "linguist", by=None)


@pytest.fixture
def lexicon(db):
    return create_lexicon("Urdu", "ur", by=None)


@pytest.fixture
def client_of(db):
    def signed_in(user):
        client = Client()
        client.force_login(user, BACKEND)
        return client

    return signed_in


@pytest.fixture
def api_of(db):
    from rest_framework.test import APIClient

    def with_token(user):
        client = APIClient(headers={"Authorization": f"Token {issue_token(user)}"})
        client.default_format = "json"
        return client

    return with_token


@pytest.fixture
def run_jobs(db, monkeypatch):
    """Does the worker's work in this process, and returns the newest job."""
    if connection.in_atomic_block:  # the heartbeat's thread would wait for the test's own lock
        monkeypatch.setattr("lexicon_app.jobs.running.HEARTBEAT_SECONDS", 3600)

    def run():
        while job := Job.objects.filter(state=Job.State.WAITING).last():
            run_job.call(job.pk)
        return Job.objects.first()

    return run


@pytest.fixture
def server(transactional_db):
    """`serve`, with its worker, on the tests' database."""
    with Server(on_test_database()) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """A PostgreSQL of the tests' own, which they may stop and start."""
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def chromium(playwright):
    """The headless shell is the same engine without the window, whose toolbar is slow to load."""
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        missing("there is no chromium on PATH")
    short_lived = "--js-flags=--no-maglev --no-turbofan"  # no page lasts long enough to repay them
    return playwright.chromium.launch(executable_path=path, args=[short_lived])


@pytest.fixture(scope="session")
def firefox(playwright):
    """The ordinary Firefox, which Playwright drives over WebDriver BiDi."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        missing("there is no firefox on PATH")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=path)


@pytest.fixture(scope="session")
def browser(chromium):
    return chromium


@pytest.fixture
def open_page(browser):
    """Opens pages in browsers of their own. A script error or a blocked resource fails the test."""
    contexts, problems = [], []

    def watch(page):
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and problems.append(line.text)
        )

    def new_page(url, **options):
        context = browser.new_context(base_url=url, **options)
        context.set_default_timeout(30_000)
        context.on("page", watch)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page_of(server, open_page, client_of):
    """A browser page in which this person is signed in to `server`."""

    def signed_in(user, **options):
        page = open_page(server.url, **options)
        name = django_settings.SESSION_COOKIE_NAME
        cookie = client_of(user).cookies[name].value
        page.context.add_cookies([{"name": name, "value": cookie, "url": server.url}])
        return page

    return signed_in
