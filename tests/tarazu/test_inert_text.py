"""What people write stays text, on every page."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from annotation.models import Batch
from tests.tour import furnish, html_from, visit

pytestmark = pytest.mark.one_database

# Unescaped, it breaks out of an attribute, a title, a text area or a script.
MARKUP = "\"' planted ></title></textarea></script><x-planted>"
LOADS = {"script": "src", "img": "src", "link": "href", "iframe": "src", "form": "action"}


@pytest.fixture
def known(lexicon, linguist, expert, supervisor):
    return furnish(lexicon, linguist, expert, supervisor, MARKUP)


def faults_of(page):
    for tag, given in page.elements:
        if tag == "x-planted" or "planted" in given:
            yield "markup came alive"
        if urlsplit(given.get("href") or "").scheme not in ("", "http", "https"):
            yield "a link runs something"
        if urlsplit(given.get(LOADS.get(tag)) or "").netloc:
            yield "it asks another host"
        is_code = tag == "script" and not (given.get("src") or "json" in given.get("type", ""))
        if is_code or any(name.startswith(("on", "hx-on", "style")) for name in given):
            yield "the content security policy would block it"


def test_markup_is_inert_on_every_page(known, linguist, expert, supervisor, client_of):
    pages = [
        page
        for person in (supervisor, linguist, expert)
        for page in visit(html_from(client_of(person)), known)
    ]
    assert {(page.url, fault) for page in pages for fault in faults_of(page)} == set()
    assert sum(bool(page.elements) for page in pages) > 100


def test_markup_is_inert_where_the_browser_draws_the_words(known, linguist, page_of):
    page = page_of(linguist)
    for batch in Batch.objects.open():
        page.goto(f"/batches/{batch.pk}/tag/")
        expect(page.locator("main bdi:visible", has_text="x-planted").first).to_be_visible()
        for key in ("e", "g", "ArrowLeft", "l", "c"):
            page.keyboard.press(key)
        assert page.locator("x-planted, [planted]").count() == 0
        links = page.locator("a[href]").evaluate_all("links => links.map(link => link.protocol)")
        assert set(links) == {"http:", "https:"}
