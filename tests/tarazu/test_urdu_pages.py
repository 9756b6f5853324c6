import re

import pytest
from django.utils.html import strip_tags

from lexicon_app.models import Role, User
from lexicon_app.people.services import make_password_link
from lexicon_app.people.signin import BACKEND
from tests.lab import finish, one_batch, one_panel, play_round, wrong
from tests.tour import addresses, furnish

pytestmark = pytest.mark.one_database

# Names of keys, formats and people, and the lexicon's own name and dictionaries.
STAYS_IN_LATIN = {"Enter", "Space", "Esc", "CSV", "English", "Urdu", "Tarazu", *Role.values}
STAYS_IN_LATIN |= {"LaTeX", "SVG"}


def english_in(response):
    page = response.text
    assert '<html lang="ur" dir="rtl">' in page
    no_prose = r"<script.*?</script>|<code>.*?</code>|&\w+;"  # a token's random letters are code
    text = strip_tags(re.sub(no_prose, "", page.replace("<", " <")))
    return set(re.findall(r"[A-Za-z]{3,}", text)) - STAYS_IN_LATIN


def test_the_linguists_pages_are_wholly_in_urdu(lexicon, linguist, expert, client_of):
    lexicon.guidelines.all().delete()
    lexicon.dictionaries, lexicon.guideline_version = [], 0
    lexicon.save()
    batch = one_batch(lexicon, linguist, expert, raw=1, scaled=1, folded=1)
    play_round(batch, wrong)
    client, here = client_of(linguist), batch.get_absolute_url()
    client.post("/account/", {"language": "ur"})
    report = batch.rounds.first().get_absolute_url()
    panel = one_panel(lexicon, [linguist, expert])
    finish(panel, linguist, lambda pk: -2 if pk % 30 == 4 else pk % 5 - 2)
    finish(panel, expert)
    of_a_rater = (
        panel.get_absolute_url(),
        panel.rounds.get().get_absolute_url(),
        "/lexicons/urdu/people/me/",
    )
    for url in (
        "/",
        "/account/",
        here,
        f"{here}tag/",
        f"{here}offline/",
        report,
        "/nowhere/",
        *of_a_rater,
    ):
        assert (url, english_in(client.get(url))) == (url, set())


def test_signing_in_and_passwords_are_in_urdu(linguist, supervisor, client):
    User.objects.update(language="ur")
    form = client.get(make_password_link(linguist, by=supervisor), follow=True)
    url, weak = form.request["PATH_INFO"], {"new_password1": "1234", "new_password2": "1234"}
    strong = dict.fromkeys(weak, "a long walk to Lahore")
    pages = [
        form,
        client.post(url, weak),
        client.post(url, weak | {"new_password2": "other"}),
        client.post(url, strong, follow=True),
        client.post("/account/password/", weak | {"old_password": "wrong"}),
        client.post("/sign-out/", follow=True),
        *(client.post("/sign-in/", {"username": "x", "password": "y"}) for _ in range(5)),
    ]
    assert set().union(*map(english_in, pages)) == set()


def test_the_language_chosen_before_signing_in_is_kept(linguist, client):
    assert 'href="?language=ur"' in client.get("/sign-in/").text
    assert 'href="?language=en"' in client.get("/sign-in/?language=ur").text
    client.force_login(linguist, BACKEND)
    assert english_in(client.get("/")) == set()
    assert User.objects.get().language == "ur"


def test_no_page_lays_english_out_right_to_left(lexicon, linguist, expert, supervisor, client_of):
    lexicon.guidelines.update(rules=[])
    known = furnish(lexicon, linguist, expert, supervisor, text="نوٹ")
    User.objects.update(language="ur")
    client, found = client_of(supervisor), {}
    for url in addresses(known):
        if not url.startswith("/api/"):
            response = client.get(url)
            if not response.streaming and b'<html lang="ur"' in response.content:
                found[url] = english_in(response)
    assert "/" in found and "/lexicons/" not in found
    assert {url: words for url, words in found.items() if words} == {}
